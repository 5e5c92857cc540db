package training

import (
	"slices"

	"tracebook/internal/numeric/parallel"
	"tracebook/models/tracing"
)

// Prediction is a model's logit for one attempt.
type Prediction struct {
	Student, Attempt int32
	Logit            float32
	IsCorrect        bool
}

func newPasses(model tracing.Model, pool *parallel.Pool) (passes []tracing.Pass) {
	for worker := range pool.Workers() {
		passes = append(passes, model.NewPass(worker))
	}
	return passes
}

// Predict runs a model over windows that are in order of student and attempt, and returns its predictions in that order.
// It leaves out each student's first attempt, as the literature does.
func Predict(model tracing.Model, pool *parallel.Pool, windows []*tracing.Window) []Prediction {
	return predict(model.Catalog, newPasses(model, pool), pool, windows)
}

func predict(catalog *tracing.Catalog, passes []tracing.Pass, pool *parallel.Pool, windows []*tracing.Window) []Prediction {
	shares, found := make([][]*tracing.Window, len(passes)), make([][]Prediction, len(passes))
	total, done, worker := countSteps(windows), 0, 0
	for _, window := range windows {
		if window.FirstAttempt == 1 {
			worker = done * len(passes) / total
		}
		shares[worker], done = append(shares[worker], window), done+len(window.Steps)
	}
	pool.Run(func(worker int) {
		tracer := tracing.Tracer{Catalog: catalog, Pass: passes[worker]}
		own := make([]Prediction, 0, countSteps(shares[worker]))
		tracer.Trace(shares[worker], func(a *tracing.Traced) {
			if a.AttemptNumber > 1 {
				own = append(own, Prediction{a.Student, a.AttemptNumber, a.Logit, a.IsCorrect})
			}
		})
		found[worker] = own
	})
	return slices.Concat(found...)
}
