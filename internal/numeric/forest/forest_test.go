package forest

import (
	"math"
	"testing"

	"tracebook/internal/numeric/kernel"
)

func TestFitLearnsAnInteractionWithoutAnExamplesOwnTarget(t *testing.T) {
	features, targets := kernel.NewMatrix(400, 24), make([]float64, 400)
	for i := range targets {
		for j := range features.Cols {
			features.Row(i)[j] = float32(i >> (j % 3) & 1)
		}
		targets[i] = float64(i & (i >> 1) & 1)
	}
	targets[3], targets[8] = math.NaN(), 5
	got, forest := Fit(features, targets)
	if applied := forest.Predict(features)[3]; math.Abs(applied-got[3]) > 1e-9 {
		t.Errorf("the kept trees give %v, want %v", applied, got[3])
	}
	for example, want := range map[int]float64{3: 1, 7: 1, 1: 0, 2: 0, 8: 0} {
		if !(math.Abs(got[example]-want) < 0.05) {
			t.Errorf("example %d is %v, want %v", example, got[example], want)
		}
	}
}
