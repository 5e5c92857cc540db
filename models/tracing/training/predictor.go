package training

import (
	"tracebook/internal/numeric/metrics"
	"tracebook/internal/numeric/parallel"
	"tracebook/models/tracing"
)

// Prediction is a model's logit for one attempt.
type Prediction struct {
	Student, Attempt int32
	Logit            float32
	IsCorrect        bool
}

// predictor scores the same students again and again, leaving out each one's first attempt as
// the literature does.
type predictor struct {
	pool    *parallel.Pool
	tracers []*tracing.Tracer
	windows [][]*tracing.Window // by worker
	found   [][]Prediction
}

// newPredictor takes windows in order of student and attempt.
func newPredictor(catalog *tracing.Catalog, passes []tracing.Pass, pool *parallel.Pool, windows []*tracing.Window,
) *predictor {
	p := &predictor{pool: pool, windows: make([][]*tracing.Window, len(passes)), found: make([][]Prediction, len(passes))}
	for _, pass := range passes {
		p.tracers = append(p.tracers, &tracing.Tracer{Catalog: catalog, Pass: pass})
	}
	total, done, worker := countSteps(windows), 0, 0
	for _, window := range windows {
		if window.FirstAttempt == 1 {
			worker = done * len(passes) / total
		}
		p.windows[worker], done = append(p.windows[worker], window), done+len(window.Steps)
	}
	return p
}

// predict runs the model as it is now, and visits the predictions in the order of the windows.
func (p *predictor) predict(visit func(Prediction)) {
	p.pool.Run(func(worker int) {
		found := p.found[worker][:0]
		p.tracers[worker].Trace(p.windows[worker], func(a *tracing.Traced) {
			if a.AttemptNumber > 1 {
				found = append(found, Prediction{a.Student, a.AttemptNumber, a.Logit, a.IsCorrect})
			}
		})
		p.found[worker] = found
	})
	for _, found := range p.found {
		for _, prediction := range found {
			visit(prediction)
		}
	}
}

// Predict runs a model over some windows once.
func Predict(model tracing.Model, catalog *tracing.Catalog, pool *parallel.Pool,
	windows []*tracing.Window, visit func(Prediction),
) {
	passes := make([]tracing.Pass, pool.Workers())
	for worker := range passes {
		passes[worker] = model.NewPass(worker)
	}
	newPredictor(catalog, passes, pool, windows).predict(visit)
}

func (p *predictor) measure() *metrics.Outcomes {
	outcomes := new(metrics.Outcomes)
	p.predict(func(found Prediction) { outcomes.Add(found.Logit, found.IsCorrect, 1) })
	return outcomes
}
