package grading

import (
	"cmp"
	"math"
	"slices"

	"tracebook/internal/numeric/forest"
	"tracebook/internal/numeric/kernel"
	"tracebook/internal/numeric/ridge"
)

// A short answer is marked for a few key words, which a kernel drowns among the rest. So a question
// with no reference, short answers and many ratings gets two more opinions, which pick such words out.
const (
	tellingRatings, longestShortAnswer = 100, 50 // ratings at least; the mean number of terms at most
	tellingCandidates, tellingSigns    = 1500, 500
	tellingSay, tellingForestSay       = 0.5, 0.3
)

// tellingSignsOf returns nil for a question whose telling words are not sought.
func tellingSignsOf(peers []reading, ratings int) *signs {
	terms := 0
	for _, r := range peers {
		terms += len(r.terms)
	}
	if ratings < tellingRatings || terms > longestShortAnswer*len(peers) {
		return nil
	}
	const quantiles = 2 // more would crowd the words out
	return newSigns(peers, quantiles, phrasesAndParts, tellingCandidates)
}

// telling is what a question's ratings teach of its signs.
type telling struct {
	columns          []int
	centres, factors []float32 // by sign
	weights          ridge.Weights
	forest           forest.Forest
}

// add blends those opinions into the shares. Given ratings, it learns them first.
func (t *telling) add(shares, start, ratings []float64, signs kernel.Matrix) {
	if ratings != nil {
		t.choose(signs, ratings)
	}
	features := kernel.NewMatrix(signs.Rows, len(t.columns))
	for i := range signs.Rows {
		from, to := signs.Row(i), features.Row(i)
		for n, j := range t.columns {
			to[n] = (from[j] - t.centres[j]) * t.factors[j]
		}
	}
	blend(shares, linear(features).corrected(start, ratings, noiseWithin, &t.weights), tellingSay)
	blend(shares, vote(signs, ratings, &t.forest), tellingForestSay)
}

// choose weighs signs by their correlation with the ratings, and keeps the strongest.
func (t *telling) choose(signs kernel.Matrix, ratings []float64) {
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
	for j := range weights {
		weights[j] /= float32(math.Sqrt(float64(variance) + 1e-6))
	}
	t.columns, t.centres, t.factors = columns, shares, weights
}
