package ckt

import (
	"tracebook/internal/kt"
	"tracebook/internal/nn"
)

// packed is one worker's windows laid end to end, with no padding.
type packed struct {
	catalog *kt.Catalog
	worker  int
	windows []*kt.Window
	spans   []nn.Span // each window's rows
	steps   []kt.Step
	isFirst []bool // by row: whether a window starts there
}

func (p *packed) pack(windows []*kt.Window) {
	p.windows, p.spans, p.steps, p.isFirst = windows, p.spans[:0], p.steps[:0], p.isFirst[:0]
	for _, w := range windows {
		p.spans = append(p.spans, nn.Span{From: len(p.steps), To: len(p.steps) + len(w.Steps)})
		p.steps = append(p.steps, w.Steps...)
		for t := range w.Steps {
			p.isFirst = append(p.isFirst, t == 0)
		}
	}
}

func (p *packed) concepts(step kt.Step) []int32 { return p.catalog.Exercises[step.Exercise] }

// previous is the row of states before row t, or the one row of first at a window's start.
func (p *packed) previous(t int, states, first nn.Matrix) []float32 {
	if p.isFirst[t] {
		return first.Row(0)
	}
	return states.Row(t - 1)
}

// embed sets each row of e to the mean embedding of a step's concepts.
func (p *packed) embed(e nn.Matrix, embedding *nn.Param, steps []kt.Step) {
	for t, step := range steps {
		embedding.Mean(e.Row(t), p.concepts(step))
	}
}

func (p *packed) embedBackward(de nn.Matrix, embedding *nn.Param, steps []kt.Step) {
	for t, step := range steps {
		embedding.MeanBackward(p.worker, de.Row(t), p.concepts(step))
	}
}

func zeros(m *nn.Matrix, rows, cols int) {
	m.Resize(rows, cols)
	clear(m.Data)
}
