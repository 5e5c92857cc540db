package metrics

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// Pearson is the correlation of two graders' scores; NaN unless both vary.
func Pearson(a, b []float64) float64 {
	if len(a) == 0 || slices.Min(a) == slices.Max(a) || slices.Min(b) == slices.Max(b) {
		return math.NaN()
	}
	return stat.Correlation(a, b, nil)
}

// QuadraticKappa is one minus the mean squared difference of two graders' scores over what chance
// would give. Working on the scores, not on a table of labels, it is right for fractional scores
// and unused levels. It is NaN for under two answers, or if every score is the same.
func QuadraticKappa(a, b []float64) float64 {
	if len(a) < 2 || min(slices.Min(a), slices.Min(b)) == max(slices.Max(a), slices.Max(b)) {
		return math.NaN()
	}
	meanA, varianceA := stat.PopMeanVariance(a, nil)
	meanB, varianceB := stat.PopMeanVariance(b, nil)
	var observed float64
	for i := range a {
		observed += (a[i] - b[i]) * (a[i] - b[i])
	}
	return 1 - observed/float64(len(a))/(varianceA+varianceB+(meanA-meanB)*(meanA-meanB))
}
