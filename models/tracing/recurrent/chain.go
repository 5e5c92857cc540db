// Package recurrent is what the models share that hand a state from each attempt to the next.
package recurrent

import "tracebook/models/tracing"

// What a row starts from, if not from the state after an earlier row.
const (
	Fresh   = -1 // the model's first state
	Carried = -2 // the state after the last row of the pass before
	Skipped = -3 // nothing: the row is warm-up that the state has seen already, and its results are not read
)

// Chain is packed windows, and the way that state flows through their rows. In training each
// window starts fresh. In scoring a window goes on from the one before, so that a student's
// numbers do not depend on where the history was cut.
type Chain struct {
	tracing.Packed
	// Sources is, by row, the row whose state it takes up, or Fresh, Carried or Skipped.
	Sources []int

	next place // where the last window scored left off
}

type place struct{ student, attempt int32 }

// Link replaces the windows. The seed is that of tracing.Pass.Forward.
func (c *Chain) Link(windows []*tracing.Window, seed uint32) {
	c.Pack(windows)
	c.Sources = c.Sources[:0]
	last := Carried
	for _, w := range windows {
		skipped := w.WarmUp
		if seed != 0 || c.next != (place{w.Student, w.FirstAttempt + int32(w.WarmUp)}) {
			last, skipped = Fresh, 0
		}
		for range skipped {
			c.Sources = append(c.Sources, Skipped)
		}
		for range w.Steps[skipped:] {
			c.Sources, last = append(c.Sources, last), len(c.Sources)
		}
		c.next = place{w.Student, w.FirstAttempt + int32(len(w.Steps))}
	}
	if seed != 0 {
		c.next = place{}
	}
}

// CollectState lays out the result of tracing.Pass.KnowledgeState, asking about each concept of each row
// that was not skipped, in order.
func (c *Chain) CollectState(of func(row int, concept int32) float32) (logits []float32) {
	for i, probe := range c.Probes() {
		if logits = append(logits, 0); c.Sources[probe.Row] != Skipped {
			logits[i] = of(probe.Row, probe.Concept)
		}
	}
	return logits
}
