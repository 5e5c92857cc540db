package metrics

import (
	"math"
	"testing"
)

func TestQuadraticKappaWorksOnTheScale(t *testing.T) {
	// Level 2 is unused. Squared differences average 5/4, and 60/16 over all pairings.
	if got := QuadraticKappa([]float64{0, 1, 3, 3}, []float64{0, 0, 1, 3}); math.Abs(got-(1-1.25/(60.0/16))) > 1e-12 {
		t.Errorf("kappa is %v", got)
	}
	if whole, halves := QuadraticKappa([]float64{0, 1, 3}, []float64{1, 1, 2}), QuadraticKappa([]float64{0, 0.5, 1.5}, []float64{0.5, 0.5, 1}); math.Abs(whole-halves) > 1e-12 {
		t.Errorf("halving the scale moves kappa from %v to %v", whole, halves)
	}
}

func TestAgreementIsUndefinedWithoutSpread(t *testing.T) {
	same := []float64{0.1, 0.1, 0.1}
	for i, got := range []float64{Pearson(nil, nil), Pearson(same, []float64{1, 2, 3}), QuadraticKappa(nil, nil), QuadraticKappa(same, same)} {
		if !math.IsNaN(got) {
			t.Errorf("case %d gives %v", i, got)
		}
	}
}
