package nn

import (
	"testing"

	"gonum.org/v1/gonum/mat"
)

func TestMuonStepsAlikeInEveryDirectionOfTheGradient(t *testing.T) {
	w := NewWeights(1)
	p, gradient := w.New("layer", 100, 32, 0), w.New("gradient", 100, 32, 1).Value
	for i := range gradient.Rows {
		gradient.Row(i)[0] *= 10
	}
	first := gradient.Row(0)[0]
	newMuon(p).step(gradient, 0.5, 0) // 0.2 × 0.5 × √100 = 1

	step := mat.NewDense(100, 32, nil)
	step.Apply(func(i, j int, _ float64) float64 { return float64(p.Value.Row(i)[j]) }, step)
	var svd mat.SVD
	svd.Factorize(step, mat.SVDNone)
	if values := svd.Values(nil); values[0] > 1.25 || values[31] < 0.65 {
		t.Errorf("the step's singular values run from %.2f to %.2f", values[31], values[0])
	}
	if first*p.Value.Row(0)[0] >= 0 || gradient.Row(0)[0] != 0 {
		t.Errorf("a gradient of %f gave a step of %f, and left %f", first, p.Value.Row(0)[0], gradient.Row(0)[0])
	}
}
