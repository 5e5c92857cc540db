package ckt

import (
	"tracebook/internal/nn"
	"tracebook/internal/numeric/kernel"
	"tracebook/models/tracing"
)

// cpc is Concept-wise Percent Correct (equation 4), already multiplied by its weights. A step
// changes CPC only in its own concepts, so CPC·W is a running sum of rows of W, and the gradient
// of such a row is the sum of the gradients of all later steps.
type cpc struct{ sum nn.Matrix }

// forward adds CPC·W to y.
func (c *cpc) forward(p *tracing.Packed, w *nn.Param, y nn.Matrix) {
	for i, window := range p.Windows {
		c.sum.Reset(1, y.Cols)
		sum, changes := c.sum.Row(0), window.CPC
		for _, entry := range window.OpeningCPC {
			kernel.Axpy(sum, entry.Change, w.Value.Row(int(entry.Concept)))
		}
		for t, step := range window.Steps {
			kernel.Axpy(y.Row(p.Spans[i].From+t), 1, sum)
			own := len(p.Concepts(step))
			for _, entry := range changes[:own] {
				kernel.Axpy(sum, entry.Change, w.Value.Row(int(entry.Concept)))
			}
			changes = changes[own:]
		}
	}
}

func (c *cpc) backward(p *tracing.Packed, w *nn.Param, dy nn.Matrix) {
	for i, window := range p.Windows {
		c.sum.Reset(1, dy.Cols)
		later, changes := c.sum.Row(0), window.CPC
		for t := len(window.Steps) - 1; t >= 0; t-- {
			earlier := len(changes) - len(p.Concepts(window.Steps[t]))
			for _, entry := range changes[earlier:] {
				kernel.Axpy(w.GradRow(p.Worker, entry.Concept), entry.Change, later)
			}
			changes = changes[:earlier]
			kernel.Axpy(later, 1, dy.Row(p.Spans[i].From+t))
		}
		for _, entry := range window.OpeningCPC {
			kernel.Axpy(w.GradRow(p.Worker, entry.Concept), entry.Change, later)
		}
	}
}
