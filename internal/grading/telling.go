package grading

import (
	"cmp"
	"math"
	"slices"

	"tracebook/internal/kernel"
	"tracebook/internal/ridge"
)

const (
	tellingRatings                  = 100 // the fewest from which to tell which words matter
	tellingCandidates, tellingSigns = 1500, 500
	tellingSay                      = 0.6 // at most: it falls with the answers' length
	essayTerms                      = 60  // the mean number of terms at which it has halved
)

// prepareTelling readies a second opinion on a question with many ratings and no reference.
// A short answer is marked for a few key words, which the kernel drowns among the rest; an essay is not.
func (c *cohort) prepareTelling(peers []reading) {
	var length float64
	for _, r := range peers {
		length += float64(len(r.terms)) / float64(len(peers)) / essayTerms
	}
	c.signs, c.tellingSay = signs(peers, phrasesAndParts, tellingCandidates), tellingSay/(1+length*length)
}

// telling weighs signs by their correlation with the ratings, and keeps the strongest.
func telling(signs kernel.Matrix, ratings []float64) *ridge.Regression {
	known := rated(ratings)
	mean, _ := moments(ratings, ratings)
	sums, shares := make([]float32, signs.Cols), make([]float32, signs.Cols)
	for _, i := range known {
		kernel.Axpy(sums, float32(ratings[i]-mean), signs.Row(i))
		kernel.Axpy(shares, 1/float32(len(known)+1), signs.Row(i))
	}
	weights, columns := make([]float32, signs.Cols), make([]int, signs.Cols)
	for j, share := range shares {
		const leastVariance = 0.002
		weights[j], columns[j] = float32(math.Abs(float64(sums[j]))/math.Sqrt(float64(share*(1-share))+leastVariance)), j
	}
	slices.SortFunc(columns, func(a, b int) int { return cmp.Or(cmp.Compare(weights[b], weights[a]), a-b) })
	columns = columns[:min(len(columns), tellingSigns)]
	var variance float32
	for _, j := range columns {
		variance += weights[j] * weights[j] * shares[j] * (1 - shares[j])
	}
	features, scale := kernel.NewMatrix(signs.Rows, len(columns)), float32(1/math.Sqrt(float64(variance)+1e-6))
	for i := range signs.Rows {
		from, to := signs.Row(i), features.Row(i)
		for n, j := range columns {
			to[n] = (from[j] - shares[j]) * weights[j] * scale
		}
	}
	return ridge.Linear(features)
}
