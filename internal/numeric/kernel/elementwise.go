package kernel

import "math"

func requireAlike(first Matrix, others ...Matrix) {
	first.require(first.Rows, first.Cols)
	for _, m := range others {
		m.require(first.Rows, first.Cols)
	}
}

// Axpy adds a·x to y.
func Axpy(y []float32, a float32, x []float32) { active.axpy(y[:len(x)], a, x) }

func axpyPortable(y []float32, a float32, x []float32) {
	y = y[:len(x)]
	for i, v := range x {
		y[i] += a * v
	}
}

// Dot is x·y.
func Dot(x, y []float32) float32 { return active.dot(x, y[:len(x)]) }

func dotPortable(x, y []float32) (sum float32) {
	for i, v := range x {
		sum += v * y[i]
	}
	return sum
}

// Blend sets dst = a·x + b·y.
func Blend(dst Matrix, a float32, x Matrix, b float32, y Matrix) {
	requireAlike(dst, x, y)
	active.blend(dst, a, x, b, y)
}

func blendPortable(dst Matrix, a float32, x Matrix, b float32, y Matrix) {
	for i := range dst.Rows {
		out, xs, ys := dst.Row(i), x.Row(i), y.Row(i)
		for j := range out {
			out[j] = a*xs[j] + b*ys[j]
		}
	}
}

// MulAdd sets dst = base + x⊗y, value by value. The zero Matrix is a base of zeros, up to 768 wide.
func MulAdd(dst, base, x, y Matrix) {
	base = orZeros(base, dst)
	requireAlike(dst, base, x, y)
	active.mulAdd(dst, base, x, y)
}

func mulAddPortable(dst, base, x, y Matrix) {
	for i := range dst.Rows {
		out, bases, xs, ys := dst.Row(i), base.Row(i), x.Row(i), y.Row(i)
		for j := range out {
			out[j] = bases[j] + xs[j]*ys[j]
		}
	}
}

// Dropout copies src to dst with a share of its values zeroed and the rest scaled up to keep the
// mean. The seed and the position alone decide which, so the same call passes a gradient back.
func Dropout(dst, src Matrix, share float32, seed uint32) {
	requireAlike(dst, src)
	active.dropout(dst, src, seed, uint32(float64(1-share)*(1<<31)), 1/(1-share))
}

func dropoutPortable(dst, src Matrix, seed, threshold uint32, scale float32) {
	const counterStep, scramble = 0x9e3779b1, 0x85ebca6b
	for i := range dst.Rows {
		out := dst.Row(i)
		for j, v := range src.Row(i) {
			counter := seed + uint32(i)*scramble + uint32(j)*counterStep
			out[j] = 0
			if (counter^counter>>15)*scramble>>1 < threshold {
				out[j] = v * scale
			}
		}
	}
}

// Adam moves the running mean and mean square of the gradient, steps the weights against them,
// and zeroes the gradient.
func Adam(weights, mean, square, gradient Matrix, step AdamStep) {
	requireAlike(weights, mean, square, gradient)
	active.adam(weights, mean, square, gradient, step)
}

func adamPortable(weights, mean, square, gradient Matrix, step AdamStep) {
	for i := range weights.Rows {
		w, m, v := weights.Row(i), mean.Row(i), square.Row(i)
		for j, g := range gradient.Row(i) {
			g += 1e-15 // under a gradient of zero, the averages would decay into slow denormal numbers
			m[j] = g + step.Beta1*(m[j]-g)
			v[j] = g*g + step.Beta2*(v[j]-g*g)
			w[j] = step.Keep*w[j] - step.Rate*m[j]/(float32(math.Sqrt(float64(v[j])))+step.Epsilon)
		}
	}
	gradient.Clear()
}
