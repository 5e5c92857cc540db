package grading

import (
	"math"

	"tracebook/internal/numeric/kernel"
	"tracebook/internal/numeric/ridge"
)

// A grade goes to review if its expected error is over so much of full marks. At the second, about one grade in
// four is far off. The first holds until ratings of like answers show how strict the teacher is.
const tolerableUnrated, tolerableRated = 0.3, 0.425

// These are the expected errors of the surest grade, and of one that only ratings speak for, until they say more.
const leastError, usualError = 0.05, 0.2

// errorSum is the sum of some rated answers' held-out absolute errors, and their number.
type errorSum struct{ Sum, Count float64 }

func sumErrors(shares, ratings []float64) (s errorSum) {
	for i, rating := range ratings {
		if !math.IsNaN(rating) {
			s = errorSum{s.Sum + math.Abs(shares[i]-rating), s.Count + 1}
		}
	}
	return s
}

// errorModel corrects the baseline's expected error.
type errorModel struct {
	Pooled  errorSum
	Weights ridge.Weights
}

const errorFeatures = 7

// features takes the errors of the question's other answers.
func (m errorModel) features(e *example, prior, share float64, others errorSum) []float32 {
	const halfway = 10 // the number of ratings at which a question's own errors count half
	mean := (others.Sum + halfway*m.Pooled.Sum/m.Pooled.Count) / (others.Count + halfway)
	return []float32{
		1, float32(4 * e.baseline().Error), float32(4 * mean), float32(share), float32(4 * share * (1 - share)),
		float32(2 * math.Abs(share-prior)), float32(e.centrality),
	}
}

// fitErrors takes the fits' shares and ratings, end to end.
func fitErrors(fits []*foldFit, shares, ratings []float64) errorModel {
	const penalty = 3
	m, features := errorModel{Pooled: sumErrors(shares, ratings)}, kernel.NewMatrix(len(shares), errorFeatures)
	var residuals []float64
	for _, f := range fits {
		for i, share := range f.shares {
			e, own := &f.examples[i], math.Abs(share-f.ratings[i])
			others := errorSum{f.Errors.Sum - own, f.Errors.Count - 1}
			copy(features.Row(len(residuals)), m.features(e, f.priors[i], share, others))
			residuals = append(residuals, own-e.baseline().Error)
		}
	}
	_, m.Weights = ridge.Linear(features).Fit(residuals, penalty)
	return m
}

// predict gives each share its expected error.
func (m errorModel) predict(examples []example, priors, shares []float64, question errorSum) (estimates []estimate) {
	features := kernel.NewMatrix(len(shares), errorFeatures)
	for i, share := range shares {
		copy(features.Row(i), m.features(&examples[i], priors[i], share, question))
	}
	for i, residual := range m.Weights.Predict(features) {
		estimates = append(estimates, estimate{Share: shares[i], Error: min(max(examples[i].baseline().Error+residual, 0), 1)})
	}
	return estimates
}
