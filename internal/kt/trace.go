package kt

import (
	"tracebook/internal/kernel"
	"tracebook/internal/metrics"
)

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
// right answer can only raise it to the new estimate, and a wrong one only lower it. A rising
// curve, fitted to held-out students, then takes out the bias that this leaves.
type Tracer struct {
	catalog     *Catalog
	pass        Pass
	calibration *metrics.Curve
	known       []mastery // by concept
	students    int       // begun so far
	traced      Traced
}

type mastery struct {
	student int // which of the tracer's students the logit is of
	logit   float32
}

// NewTracer returns a tracer of predictions, and of mastery too unless calibration is nil.
func NewTracer(catalog *Catalog, pass Pass, calibration *metrics.Curve) *Tracer {
	return &Tracer{catalog: catalog, pass: pass, calibration: calibration, known: make([]mastery, len(catalog.Concepts))}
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
	if t.calibration != nil {
		before, after = t.pass.Mastery()
	}
	for _, window := range windows {
		if window.FirstAttempt == 1 {
			t.students++
		}
		for i, step := range window.Steps {
			t.traced.Student, t.traced.AttemptNumber, t.traced.Step, t.traced.Logit = window.Student, window.FirstAttempt+int32(i), step, logits[i]
			if t.calibration != nil {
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
			*known = mastery{t.students, a.Before[i]}
		}
		a.Before[i] = t.publish(known.logit)
		if a.IsCorrect == (a.After[i] > known.logit) {
			known.logit = a.After[i]
		}
		a.After[i] = t.publish(known.logit)
	}
}

func (t *Tracer) publish(logit float32) float32 {
	return float32(t.calibration.At(float64(kernel.Logistic(logit))))
}
