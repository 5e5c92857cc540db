package forest

import (
	"math"
	"testing"

	"tracebook/internal/kernel"
)

func TestPredictLearnsAnInteractionWithoutAnExamplesOwnTarget(t *testing.T) {
	features, targets := kernel.NewMatrix(400, 24), make([]float64, 400)
	for i := range targets {
		for j := range features.Cols {
			features.Row(i)[j] = float32(i >> (j % 3) & 1)
		}
		targets[i] = float64(i & (i >> 1) & 1)
	}
	targets[3], targets[8] = math.NaN(), 5
	got := Predict(features, targets)
	for example, want := range map[int]float64{3: 1, 7: 1, 1: 0, 2: 0, 8: 0} {
		if !(math.Abs(got[example]-want) < 0.05) {
			t.Errorf("example %d is %v, want %v", example, got[example], want)
		}
	}
}
