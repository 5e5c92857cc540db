package metrics

import (
	"math"
	"testing"
)

func TestAgreementIsUndefinedWithoutSpread(t *testing.T) {
	same := []float64{0.1, 0.1, 0.1}
	for i, got := range []float64{Pearson(nil, nil), Pearson(same, []float64{1, 2, 3})} {
		if !math.IsNaN(got) {
			t.Errorf("case %d gives %v", i, got)
		}
	}
}
