package evaluate

import (
	"context"
	"math"
	"slices"

	"tracebook/internal/numeric/metrics"
)

const (
	resamples = 1000
	// leastResampled students are needed for an interval: resamples of fewer look far too alike.
	leastResampled = 10
	// paperModel is the one that the others are measured against, and whose embeddings are shown.
	paperModel = "ckt"
)

// estimate is a row of tracing_evaluation. What is undefined is NaN.
type estimate struct {
	Model, Metric    string
	Value, Low, High float64
	Reason           string `null:"zero"`
}

type estimates struct {
	students int
	rows     []estimate
}

// add appends a figure, with an interval if it was resampled.
func (e *estimates) add(model, metric string, value float64, resampled []float64, whyUndefined string) {
	low, high := metrics.Interval(resampled)
	if e.students < leastResampled {
		low, high = math.NaN(), math.NaN()
	}
	reason := ""
	if math.IsNaN(value) {
		low, high, reason = value, value, whyUndefined
	} else if resampled != nil && math.IsNaN(low) {
		reason = "too few students for an interval"
	}
	e.rows = append(e.rows, estimate{model, metric, value, low, high, reason})
}

// estimate measures every contender on the same resamples of the tested students.
func (c *crossValidation) estimate(ctx context.Context) (*estimates, error) {
	students, scratch := c.contenders[0].predictions.Students(), make([]metrics.Outcomes, c.pool.Workers())
	resampled := make([]map[string][]float64, len(c.contenders)) // by contender, metric and resample
	for i := range resampled {
		resampled[i] = map[string][]float64{}
		for _, figure := range scratch[0].Figures() {
			resampled[i][figure.Name] = make([]float64, resamples)
		}
	}
	if err := metrics.Resample(ctx, c.pool, students, resamples, c.Settings.Tracing.Seed,
		func(worker, resample int, draws []float64) {
			for i, contender := range c.contenders {
				contender.predictions.Weigh(&scratch[worker], draws)
				for _, figure := range scratch[worker].Figures() {
					resampled[i][figure.Name][resample] = figure.Value
				}
			}
			if worker == 0 {
				c.Progress.Advance("resampling students", (resample+1)*c.pool.Workers(), resamples)
			}
		}); err != nil {
		return nil, err
	}

	found, outcomes, once := &estimates{students: students}, &scratch[0], slices.Repeat([]float64{1}, students)
	paper, paperAUC := slices.Index(c.Models, paperModel), 0.0
	if paper >= 0 {
		c.contenders[paper].predictions.Weigh(outcomes, once)
		paperAUC = outcomes.AUC()
	}
	for i, contender := range c.contenders {
		contender.predictions.Weigh(outcomes, once)
		delete(resampled[i], "attempts")
		for _, figure := range outcomes.Figures() {
			found.add(contender.name, figure.Name, figure.Value, resampled[i][figure.Name], outcomes.WhyUndefined())
		}
		if paper >= 0 && i != paper {
			gains := slices.Clone(resampled[i]["auc"])
			for resample, auc := range resampled[paper]["auc"] {
				gains[resample] -= auc
			}
			found.add(contender.name, "auc_minus_ckt", outcomes.AUC()-paperAUC, gains, outcomes.WhyUndefined())
		}
		found.add(contender.name, "seconds", contender.seconds/float64(c.Rounds), nil, "")
		found.add(contender.name, "epochs", contender.epochs/float64(c.Rounds), nil, "")
	}
	return found, nil
}
