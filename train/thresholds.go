package train

import (
	"context"
	"math"
	"slices"

	"tracebook/features/terms"
	"tracebook/internal/numeric/metrics"
	"tracebook/internal/text"
	"tracebook/models/grading"
	"tracebook/models/grading/lsa"
)

// thresholdCount thresholds run from 0.05 to 0.95.
const thresholdCount = 19

func thresholdAt(step int) float64 { return float64(step+1) / (thresholdCount + 1) }

type ratedAnswer struct {
	QuestionID, Text string
	Share            float64 // of full marks: the raters' mean
}

// measurable keeps, as plain text, the answers whose question has aspects, which no space affects.
func measurable(answers []ratedAnswer, script []grading.Item, language string) []ratedAnswer {
	grader := grading.NewGrader(&lsa.Space{Language: language}, 0)
	questions := grader.Questions(script)
	for i := range answers {
		answers[i].Text = text.Plain(answers[i].Text)
	}
	return slices.DeleteFunc(answers, func(a ratedAnswer) bool {
		return questions[a.QuestionID] == nil || grader.Measure(questions[a.QuestionID], "").Aspects == nil
	})
}

// curve is the measures' correlation with the raters at each threshold.
type curve [thresholdCount]struct{ compatibility, completeness float64 }

// correlate finds each answer's cosines once, and holds them against every threshold.
func (s *sweep) correlate(ctx context.Context, space *lsa.Space) (c curve) {
	questions := grading.NewGrader(space, 0).Questions(s.script)
	measures, shares := make([]grading.Measures, len(s.answers)), make([]float64, len(s.answers))
	s.pool.Run(func(worker int) {
		grader := grading.NewGrader(space, 0)
		for i := worker; i < len(s.answers) && ctx.Err() == nil; i += s.pool.Workers() {
			m := grader.Measure(questions[s.answers[i].QuestionID], s.answers[i].Text)
			measures[i], shares[i] = grading.Measures{Aspects: m.Aspects, Acts: m.Acts}, s.answers[i].Share
		}
	})
	compatibility, completeness := make([]float64, len(shares)), make([]float64, len(shares))
	for step := range c {
		for i, m := range measures {
			compatibility[i], completeness[i] = m.Compatibility(thresholdAt(step)), m.Completeness(thresholdAt(step))
		}
		c[step].compatibility, c[step].completeness = metrics.Pearson(compatibility, shares), metrics.Pearson(completeness, shares)
	}
	return c
}

// gradingCells are the rows of grading_evaluation, by column. What is undefined is NaN.
type gradingCells struct {
	specificThirds, generalThirds, texts, dimensions, dimensionsUsed []int32
	thresholds, compatibility, completeness                          []float64
}

func (g *gradingCells) add(sample terms.Sample, texts, dimensions, used int, c curve) {
	round := func(r float64) float64 { return math.Round(r*1e6) / 1e6 }
	for step, r := range c {
		g.specificThirds, g.generalThirds = append(g.specificThirds, int32(sample.SpecificThirds)), append(g.generalThirds, int32(sample.GeneralThirds))
		g.texts, g.thresholds = append(g.texts, int32(texts)), append(g.thresholds, thresholdAt(step))
		g.dimensions, g.dimensionsUsed = append(g.dimensions, int32(dimensions)), append(g.dimensionsUsed, int32(used))
		g.compatibility, g.completeness = append(g.compatibility, round(r.compatibility)), append(g.completeness, round(r.completeness))
	}
}
