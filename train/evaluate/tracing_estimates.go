package evaluate

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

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

// newEstimate has an interval if the figure was resampled.
func newEstimate(model, metric string, value float64, resampled []float64, students int, whyUndefined string) estimate {
	low, high := metrics.Interval(resampled)
	switch nan := math.NaN(); {
	case math.IsNaN(value):
		return estimate{model, metric, nan, nan, nan, whyUndefined}
	case resampled != nil && (students < leastResampled || math.IsNaN(low)):
		return estimate{model, metric, value, nan, nan, "too few students for an interval"}
	}
	return estimate{model, metric, value, low, high, ""}
}

// estimate measures every contender on the same resamples of the tested students.
func (c *crossValidation) estimate(ctx context.Context) (rows []estimate, err error) {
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

	outcomes, once := &scratch[0], slices.Repeat([]float64{1}, students)
	paper, paperAUC := slices.Index(c.Models, paperModel), 0.0
	if paper >= 0 {
		paperAUC = c.contenders[paper].ranking.auc()
	}
	for i, contender := range c.contenders {
		contender.predictions.Weigh(outcomes, once)
		add := func(metric string, value float64, resampled []float64) {
			rows = append(rows, newEstimate(c.Models[i], metric, value, resampled, students, outcomes.WhyUndefined()))
		}
		delete(resampled[i], "attempts")
		auc := contender.ranking.auc()
		for _, figure := range outcomes.Figures() {
			if figure.Name == "auc" {
				figure.Value = auc
			}
			add(figure.Name, figure.Value, resampled[i][figure.Name])
		}
		if paper >= 0 && i != paper {
			gains := floats.SubTo(make([]float64, resamples), resampled[i]["auc"], resampled[paper]["auc"])
			add("auc_minus_ckt", auc-paperAUC, gains)
		}
		add("seconds", contender.seconds/float64(c.Rounds), nil)
		add("epochs", contender.epochs/float64(c.Rounds), nil)
	}
	return rows, nil
}
