package grading

import (
	"cmp"
	"math"
	"slices"

	"tracebook/internal/forest"
	"tracebook/internal/kernel"
	"tracebook/internal/ridge"
)

// A short answer is marked for a few key words, which a kernel drowns among the rest. So a question
// with no reference, short answers and many ratings gets two more opinions, which pick such words out.
const (
	tellingRatings, longestShortAnswer = 100, 50 // ratings at least; the mean number of terms at most
	tellingCandidates, tellingSigns    = 1500, 500
	tellingSay, tellingForestSay       = 0.5, 0.3
)

func (c *cohort) prepareTelling(peers []reading, ratings int) {
	terms := 0
	for _, r := range peers {
		terms += len(r.terms)
	}
	if ratings >= tellingRatings && terms <= longestShortAnswer*len(peers) {
		const quantiles = 2 // more would crowd the words out
		c.signs = signs(peers, quantiles, phrasesAndParts, tellingCandidates)
	}
}

// addTelling blends those opinions into the shares, if the question has them.
func (c *cohort) addTelling(shares, start, ratings []float64) {
	if c.signs.Rows > 0 {
		blend(shares, corrected(start, ratings, telling(c.signs, ratings), noiseWithin), tellingSay)
		blend(shares, forest.Predict(c.signs, ratings), tellingForestSay)
	}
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
