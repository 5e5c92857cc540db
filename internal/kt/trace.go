package kt

import "tracebook/internal/kernel"

// passSteps is about how many steps are scored at once: few enough to stay in cache.
const passSteps = 384

// Traced is what a model makes of one attempt. Its slices last only during the visit.
type Traced struct {
	Student, AttemptNumber int32
	Step
	Logit float32
	// With mastery, the step's concepts, and the mastery of each before and after it.
	Concepts      []int32
	Before, After []float32
}

// Tracer scores students with one worker's pass.
//
// A model's estimate of mastery may move against the evidence, which no teacher could trust. So
// mastery before an attempt is what it was after the student's last attempt on the concept; a
// right answer can only raise it to the new estimate, and a wrong one only lower it.
type Tracer struct {
	catalog     *Catalog
	pass        Pass
	withMastery bool
	known       []mastery // by concept
	students    int       // begun so far
	traced      Traced
}

type mastery struct {
	student int // which of the tracer's students the value is of
	value   float32
}

// NewTracer returns a tracer of predictions, and of mastery too if asked.
func NewTracer(catalog *Catalog, pass Pass, withMastery bool) *Tracer {
	return &Tracer{catalog: catalog, pass: pass, withMastery: withMastery, known: make([]mastery, len(catalog.Concepts))}
}

// Trace visits each attempt of the windows once. A student's windows must all come to one
// tracer, together and in order.
func (t *Tracer) Trace(windows []*Window, visit func(*Traced)) {
	for len(windows) > 0 {
		n := 0
		for steps := 0; n < len(windows) && steps < passSteps; n++ {
			steps += len(windows[n].Steps)
		}
		t.tracePass(windows[:n], visit)
		windows = windows[n:]
	}
}

func (t *Tracer) tracePass(windows []*Window, visit func(*Traced)) {
	logits := t.pass.Forward(windows, 0)
	var before, after []float32
	if t.withMastery {
		before, after = t.pass.Mastery()
	}
	for _, window := range windows {
		if window.FirstAttempt == 1 {
			t.students++
		}
		for i, step := range window.Steps {
			t.traced.Student, t.traced.AttemptNumber, t.traced.Step, t.traced.Logit = window.Student, window.FirstAttempt+int32(i), step, logits[i]
			if t.withMastery {
				concepts := t.catalog.Exercises[step.Exercise]
				n := len(concepts)
				t.traced.Concepts, t.traced.Before, t.traced.After = concepts, before[:n], after[:n]
				before, after = before[n:], after[n:]
			}
			if i >= window.WarmUp {
				t.steady(&t.traced)
				visit(&t.traced)
			}
		}
		logits = logits[len(window.Steps):]
	}
}

// steady turns the model's logits of mastery into probabilities that move with the answers.
func (t *Tracer) steady(a *Traced) {
	for i, concept := range a.Concepts {
		known := &t.known[concept]
		if known.student != t.students {
			*known = mastery{t.students, kernel.Logistic(a.Before[i])}
		}
		a.Before[i] = known.value
		if estimate := kernel.Logistic(a.After[i]); a.IsCorrect == (estimate > known.value) {
			known.value = estimate
		}
		a.After[i] = known.value
	}
}
