package evaluate

import (
	"context"
	"math"

	"tracebook/internal/numeric/metrics"
	"tracebook/internal/text"
	"tracebook/models/grading"
	"tracebook/models/grading/lsa"
)

type ratedAnswer struct {
	QuestionID, Text string
	Share            float64 // of full marks: the raters' mean
}

// correlations are those of the measures with the raters, or NaN where undefined.
type correlations struct{ Threshold, CompatibilityR, CompletenessR float64 }

// correlate finds each answer's cosines once, and holds them against thresholds from 0.05 to 0.95.
func (s *sweep) correlate(ctx context.Context, space *lsa.Space) (curve []correlations) {
	questions := grading.NewGrader(space).Questions(s.script)
	measures, shares := make([]grading.Measures, len(s.answers)), make([]float64, len(s.answers))
	s.pool.Run(func(worker int) {
		grader := grading.NewGrader(space)
		for i := worker; i < len(s.answers) && ctx.Err() == nil; i += s.pool.Workers() {
			answer := s.answers[i]
			measures[i], shares[i] = grader.Measure(questions[answer.QuestionID], text.Plain(answer.Text)), answer.Share
		}
	})
	r := func(measure []float64) float64 { return math.Round(metrics.Pearson(measure, shares)*1e6) / 1e6 }
	compatibility, completeness := make([]float64, len(shares)), make([]float64, len(shares))
	for step := 1.0; step < 20; step++ {
		for i, m := range measures {
			compatibility[i], completeness[i] = m.Compatibility(step/20), m.Completeness(step/20)
		}
		curve = append(curve, correlations{step / 20, r(compatibility), r(completeness)})
	}
	return curve
}
