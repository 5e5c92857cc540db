package train

import (
	"tracebook/internal/kt"
	"tracebook/internal/metrics"
	"tracebook/internal/parallel"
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
	tracers []*kt.Tracer
	windows [][]*kt.Window // by worker
	found   [][]prediction
}

// newPredictor takes windows in order of student and attempt.
func newPredictor(catalog *kt.Catalog, passes []kt.Pass, pool *parallel.Pool, windows []*kt.Window) *predictor {
	p := &predictor{pool: pool, windows: make([][]*kt.Window, len(passes)), found: make([][]prediction, len(passes))}
	for _, pass := range passes {
		p.tracers = append(p.tracers, &kt.Tracer{Catalog: catalog, Pass: pass})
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
		p.tracers[worker].Trace(p.windows[worker], func(a *kt.Traced) {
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
func predictAll(model kt.Model, catalog *kt.Catalog, pool *parallel.Pool, windows []*kt.Window, visit func(prediction)) {
	passes := make([]kt.Pass, pool.Workers())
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
