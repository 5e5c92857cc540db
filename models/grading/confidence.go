package grading

import (
	"math"
	"slices"

	"tracebook/internal/numeric/kernel"
)

const (
	// An answer is doubtful if it is expected to miss by more than this share of full marks,
	// and by more than all but this share of the unrated answers.
	tolerableMiss, doubtfulShare = 0.2, 0.07
	// missTrust is the number of ratings at which a question's own record counts half.
	missTrust = 10
)

// record is the sum of some rated answers' held-out misses, and their number.
type record struct{ sum, count float64 }

func recordOf(shares, ratings []float64) (r record) {
	for _, i := range rated(ratings) {
		r.sum, r.count = r.sum+math.Abs(shares[i]-ratings[i]), r.count+1
	}
	return r
}

// withMisses says how far each share is likely to be from a person's, as the rated answers' held-out misses teach.
func (l *lesson) withMisses(s *sheet, shares, general []float64, ratings teaching) []estimate {
	const width, noise = 7, 3
	var misses []float64
	if ratings.across != nil {
		l.record = recordOf(shares, ratings.across)
		for i, share := range shares {
			misses = append(misses, math.Abs(share-ratings.across[i]))
		}
	}
	start, traits := make([]float64, len(shares)), kernel.NewMatrix(len(shares), width)
	for _, span := range s.spans {
		learned := &l.questions[span.cohort.seat]
		if ratings.within != nil {
			learned.record = recordOf(shares[span.from:span.to], ratings.within[span.from:span.to])
		}
		for i := span.from; i < span.to; i++ {
			r, share, others := &s.answers[i], shares[i], learned.record
			if start[i] = r.fromScript().miss; r.nearest == nil {
				start[i] = tolerableMiss
			}
			if math.IsNaN(share) || l.record.count == 0 {
				continue
			}
			if ratings.within != nil && !math.IsNaN(ratings.within[i]) {
				others = record{others.sum - math.Abs(share-ratings.within[i]), others.count - 1}
			}
			usual := (others.sum + missTrust*l.record.sum/l.record.count) / (others.count + missTrust)
			for j, v := range [width]float64{1, 4 * start[i], 4 * usual, share, 4 * share * (1 - share), 2 * math.Abs(share-general[i]), r.centrality} {
				traits.Row(i)[j] = float32(v)
			}
		}
	}
	estimates := make([]estimate, len(shares))
	for i, miss := range linear(traits).corrected(start, misses, noise, &l.misses) {
		estimates[i] = estimate{shares[i], min(max(miss, 0), 1)}
	}
	return estimates
}

// markDoubtful sends to review the new grades that are least sure, beside the leading questions' unrated answers.
func (c Class) markDoubtful(grades []Grade) {
	misses := []float64{0}
	for i, answer := range c.Answers {
		if !answer.IsGraded {
			answer.Confidence = grades[i].Confidence
		}
		if math.IsNaN(answer.Rating) && !math.IsNaN(answer.Confidence) && c.isLeading(answer.QuestionID) {
			misses = append(misses, 1-answer.Confidence)
		}
	}
	slices.Sort(misses)
	limit := max(misses[int(float64(len(misses))*(1-doubtfulShare))], tolerableMiss)
	for i, answer := range c.Answers {
		if !answer.IsGraded && 1-grades[i].Confidence > limit {
			grades[i].NeedsReview = true
		}
	}
}
