package tracingtest

import (
	"math"
	"math/rand/v2"
	"testing"

	"tracebook/models/tracing"
)

// Perturb moves every weight, so that none is left at a special value such as zero.
func Perturb(random *rand.Rand, model tracing.Model, by float64) {
	for _, p := range model.Weights.Params {
		for i := range p.Value.Rows {
			for j := range p.Value.Cols {
				p.Value.Row(i)[j] += float32(by * random.NormFloat64())
			}
		}
	}
	model.Weights.Refresh()
}

// CheckGradients compares the gradient of every weight with a central difference, dropout on.
func CheckGradients(t *testing.T, model tracing.Model, windows []*tracing.Window) {
	t.Helper()
	const seed, step = 12345, 1.0 / 128
	random, weights, pass := rand.New(rand.NewPCG(1, 2)), model.Weights, model.NewPass(0)
	Perturb(random, model, 0.3)
	weights.KeepGradients(1)

	dLogits := make([]float32, len(pass.Forward(windows, seed)))
	for i := range dLogits {
		dLogits[i] = float32(random.NormFloat64())
	}
	pass.Backward(dLogits)

	loss := func(weight *float32, value float32) (sum float64) {
		*weight = value
		weights.Refresh()
		for i, logit := range pass.Forward(windows, seed) {
			sum += float64(dLogits[i]) * float64(logit)
		}
		return sum
	}
	for _, p := range weights.Params {
		var worst, largest float64
		for i := range p.Value.Rows {
			for j, got := range p.Grad(0).Row(i) {
				weight := &p.Value.Row(i)[j]
				value := *weight
				want := (loss(weight, value+step) - loss(weight, value-step)) / (2 * step)
				*weight = value
				worst, largest = max(worst, math.Abs(float64(got)-want)), max(largest, math.Abs(want))
			}
		}
		if largest == 0 || !(worst <= 0.01*largest) {
			t.Errorf("%s: a gradient is off by %g, where the largest is %g", p.Name, worst, largest)
		}
	}
}
