package kernel

import "math"

// exp holds its exponent within ±30, so that nothing downstream overflows or turns denormal.
func exp(x float32) float32 { return float32(math.Exp(float64(max(-30, min(x, 30))))) }

// Logistic is σ(x) of one number.
func Logistic(x float32) float32 { return 1 / (1 + exp(-x)) }

// Sigmoid sets dst = σ(src).
func Sigmoid(dst, src Matrix) {
	requireAlike(dst, src)
	active.sigmoid(dst, src)
}

func sigmoidPortable(dst, src Matrix) {
	for i := range dst.Rows {
		out := dst.Row(i)
		for j, x := range src.Row(i) {
			out[j] = Logistic(x)
		}
	}
}

// GELU replaces each x by x·Φ(x), in the usual approximation by tanh, which is within 0.0005.
func GELU(m Matrix) {
	m.require(m.Rows, m.Cols)
	active.gelu(m)
}

func geluPortable(m Matrix) {
	for i := range m.Rows {
		for j, x := range m.Row(i) {
			m.Row(i)[j] = x * Logistic(x*(1.5957691216+0.0713548163*x*x))
		}
	}
}

// Gate sets dst = base + values⊗σ(gates), and leaves σ(gates) in gates. The zero Matrix is a
// base of zeros, up to 768 wide.
func Gate(dst, base, values, gates Matrix) {
	base = orZeros(base, dst)
	requireAlike(dst, base, values, gates)
	active.gate(dst, base, values, gates)
}

func gatePortable(dst, base, values, gates Matrix) {
	sigmoidPortable(gates, gates)
	mulAddPortable(dst, base, values, gates)
}

// GateBackward replaces values and gates, as Gate left them, by their gradients, given dst's.
func GateBackward(values, gates, gradient Matrix) {
	requireAlike(values, gates, gradient)
	active.gateBackward(values, gates, gradient)
}

func gateBackwardPortable(values, gates, gradient Matrix) {
	for i := range values.Rows {
		value, open := values.Row(i), gates.Row(i)
		for j, g := range gradient.Row(i) {
			value[j], open[j] = g*open[j], g*open[j]*value[j]*(1-open[j])
		}
	}
}

// Softmax replaces scores by softmax(scores + bias).
func Softmax(scores, bias []float32) {
	if len(scores) > 0 {
		active.softmax(scores, bias[:len(scores)])
	}
}

func softmaxPortable(scores, bias []float32) {
	highest, sum := float32(math.Inf(-1)), float32(0)
	for i := range scores {
		highest = max(highest, scores[i]+bias[i])
	}
	for i := range scores {
		scores[i] = exp(scores[i] + bias[i] - highest)
		sum += scores[i]
	}
	for i := range scores {
		scores[i] /= sum
	}
}

// SoftmaxBackward replaces the gradient of a softmax's weights by that of its scores.
func SoftmaxBackward(gradient, weights []float32) {
	active.softmaxBackward(gradient, weights[:len(gradient)])
}

func softmaxBackwardPortable(gradient, weights []float32) {
	mean := dotPortable(gradient, weights)
	for i, weight := range weights {
		gradient[i] = weight * (gradient[i] - mean)
	}
}
