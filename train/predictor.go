package train

import (
	"tracebook/internal/numeric/metrics"
	"tracebook/internal/numeric/parallel"
	"tracebook/models/tracing"
)

// prediction is a model's logit for one attempt.
type prediction struct {
	student, attempt int32
	logit            float32
	isCorrect        bool
}

// predictor scores the same students again and again, leaving out each one's first attempt as
// the literature does.
type predictor struct {
	pool    *parallel.Pool
	tracers []*tracing.Tracer
	windows [][]*tracing.Window // by worker
	found   [][]prediction
}

// newPredictor takes windows in order of student and attempt.
func newPredictor(catalog *tracing.Catalog, passes []tracing.Pass, pool *parallel.Pool, windows []*tracing.Window) *predictor {
	p := &predictor{pool: pool, windows: make([][]*tracing.Window, len(passes)), found: make([][]prediction, len(passes))}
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
func (p *predictor) predict(visit func(prediction)) {
	p.pool.Run(func(worker int) {
		found := p.found[worker][:0]
		p.tracers[worker].Trace(p.windows[worker], func(a *tracing.Traced) {
			if a.AttemptNumber > 1 {
				found = append(found, prediction{a.Student, a.AttemptNumber, a.Logit, a.IsCorrect})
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

// predictAll runs a model over some windows once.
func predictAll(model tracing.Model, catalog *tracing.Catalog, pool *parallel.Pool, windows []*tracing.Window, visit func(prediction)) {
	passes := make([]tracing.Pass, pool.Workers())
	for worker := range passes {
		passes[worker] = model.NewPass(worker)
	}
	newPredictor(catalog, passes, pool, windows).predict(visit)
}

func (p *predictor) measure() *metrics.Outcomes {
	outcomes := new(metrics.Outcomes)
	p.predict(func(found prediction) { outcomes.Add(found.logit, found.isCorrect, 1) })
	return outcomes
}
