package grading

import (
	"math"
	"slices"

	"tracebook/internal/kernel"
	"tracebook/internal/ridge"
)

const (
	// An answer is doubtful if it is expected to miss by more than this share of full marks,
	// and by more than all but this share of the unrated answers.
	tolerableMiss, doubtfulShare = 0.2, 0.07
	// missTrust is the number of ratings at which a question's own record counts half.
	missTrust = 10
)

// withMisses learns how far a share is likely to be from a person's, from the rated answers' held-out misses.
func (s *standard) withMisses(shares, general, ratings []float64) []estimate {
	const width, noise = 7, 3
	misses, start := make([]float64, len(shares)), make([]float64, len(shares))
	for i, share := range shares {
		misses[i] = math.Abs(share - ratings[i])
	}
	known := rated(misses)
	overall, _ := moments(misses, misses)
	traits := kernel.NewMatrix(len(shares), width)
	for _, c := range s.cohorts {
		own := misses[c.from:c.to]
		n := float64(len(rated(own)))
		mean, _ := moments(own, own)
		for i := c.from; i < c.to; i++ {
			r, share, others, sum := &s.answers[i], shares[i], n, 0.0
			if start[i] = r.fromScript().miss; r.nearest == nil {
				start[i] = tolerableMiss
			}
			if math.IsNaN(share) || len(known) == 0 {
				continue
			}
			if n > 0 {
				sum = n * mean
			}
			if !math.IsNaN(misses[i]) {
				others, sum = others-1, sum-misses[i]
			}
			record := (sum + missTrust*overall) / (others + missTrust)
			for j, v := range [width]float64{1, 4 * start[i], 4 * record, share, 4 * share * (1 - share), 2 * math.Abs(share-general[i]), r.centrality} {
				traits.Row(i)[j] = float32(v)
			}
		}
	}
	if len(known) > 0 {
		start = corrected(start, misses, ridge.Linear(traits), noise)
	}
	estimates := make([]estimate, len(shares))
	for i, share := range shares {
		estimates[i] = estimate{share, min(max(start[i], 0), 1)}
	}
	return estimates
}

// doubtfulAbove is the expected miss beyond which an answer needs review.
func doubtfulAbove(estimates []estimate, ratings []float64) float64 {
	misses := []float64{0}
	for i, e := range estimates {
		if math.IsNaN(ratings[i]) && !math.IsNaN(e.share) {
			misses = append(misses, e.miss)
		}
	}
	slices.Sort(misses)
	return max(misses[int(float64(len(misses))*(1-doubtfulShare))], tolerableMiss)
}
