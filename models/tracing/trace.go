package tracing

// passSteps is about how many steps are scored at once: few enough to stay in cache.
const passSteps = 384

// Traced is what a model makes of one attempt. It lasts only during the visit.
type Traced struct {
	Student, AttemptNumber int32
	Step
	Logit float32
	// State is Pass.KnowledgeState for the step's concepts, if the tracer reads it.
	State []float32
}

// Tracer scores students with one worker's pass.
type Tracer struct {
	Catalog    *Catalog
	Pass       Pass
	ReadsState bool
	traced     Traced
}

// Trace visits each attempt of the windows once. A student's windows must all come to one
// tracer, together and in order.
func (t *Tracer) Trace(windows []*Window, visit func(*Traced)) {
	start, steps := 0, 0
	for i, window := range windows {
		if steps += len(window.Steps); steps >= passSteps || i == len(windows)-1 {
			t.tracePass(windows[start:i+1], visit)
			start, steps = i+1, 0
		}
	}
}

func (t *Tracer) tracePass(windows []*Window, visit func(*Traced)) {
	logits := t.Pass.Forward(windows, 0)
	var states []float32
	if t.ReadsState {
		states = t.Pass.KnowledgeState()
	}
	for _, window := range windows {
		for i, step := range window.Steps {
			t.traced = Traced{window.Student, window.FirstAttempt + int32(i), step, logits[i], nil}
			if t.ReadsState {
				concepts := len(t.Catalog.Exercises[step.Exercise])
				t.traced.State, states = states[:concepts], states[concepts:]
			}
			if i >= window.WarmUp {
				visit(&t.traced)
			}
		}
		logits = logits[len(window.Steps):]
	}
}
