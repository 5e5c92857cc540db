package grading

import (
	"math"
	"slices"

	"tracebook/internal/numeric/kernel"
	"tracebook/internal/numeric/ridge"
)

// An answer is doubtful if its expected error is over this share of full marks,
// and over that of all but this share of the unrated answers.
const tolerableError, doubtfulShare = 0.2, 0.07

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
		estimates = append(estimates, estimate{shares[i], min(max(examples[i].baseline().Error+residual, 0), 1)})
	}
	return estimates
}

// markDoubtful sends to review the new grades that are least sure, beside the leading questions' unrated answers.
func (d Dataset) markDoubtful(grades []Grade) {
	errors := []float64{0}
	for i, answer := range d.Answers {
		if !answer.IsGraded {
			answer.Confidence = grades[i].Confidence
		}
		if math.IsNaN(answer.Rating) && !math.IsNaN(answer.Confidence) && d.Leading.Has(answer.QuestionID) {
			errors = append(errors, 1-answer.Confidence)
		}
	}
	slices.Sort(errors)
	limit := max(errors[int(float64(len(errors))*(1-doubtfulShare))], tolerableError)
	for i, answer := range d.Answers {
		if !answer.IsGraded && 1-grades[i].Confidence > limit {
			grades[i].NeedsReview = true
		}
	}
}
