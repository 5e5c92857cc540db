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
