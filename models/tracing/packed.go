package tracing

import "tracebook/internal/nn"

// Packed is one worker's windows laid end to end, with no padding: a row for each step.
type Packed struct {
	Catalog *Catalog
	Worker  int
	Windows []*Window
	Spans   []nn.Span // each window's rows
	Steps   []Step
	isFirst []bool // by row: whether a window starts there
}

// Pack replaces the windows.
func (p *Packed) Pack(windows []*Window) {
	p.Windows, p.Spans, p.Steps, p.isFirst = windows, p.Spans[:0], p.Steps[:0], p.isFirst[:0]
	for _, w := range windows {
		p.Spans = append(p.Spans, nn.Span{From: len(p.Steps), To: len(p.Steps) + len(w.Steps)})
		p.Steps = append(p.Steps, w.Steps...)
		for t := range w.Steps {
			p.isFirst = append(p.isFirst, t == 0)
		}
	}
}

// Concepts are those of a step's exercise.
func (p *Packed) Concepts(step Step) []int32 { return p.Catalog.Exercises[step.Exercise] }

// Previous is the row of states before row t, or the one row of first at a window's start.
func (p *Packed) Previous(t int, states, first nn.Matrix) []float32 {
	if p.isFirst[t] {
		return first.Row(0)
	}
	return states.Row(t - 1)
}

// Embed sets each row of e to the mean embedding of a step's concepts.
func (p *Packed) Embed(e nn.Matrix, embedding *nn.Param, steps []Step) {
	for t, step := range steps {
		embedding.Mean(e.Row(t), p.Concepts(step))
	}
}

// EmbedBackward adds to the gradient of the embedding.
func (p *Packed) EmbedBackward(de nn.Matrix, embedding *nn.Param, steps []Step) {
	for t, step := range steps {
		embedding.MeanBackward(p.Worker, de.Row(t), p.Concepts(step))
	}
}

// Probe asks for the state of one concept just after a step.
type Probe struct {
	Row     int
	Concept int32
}

// Probes are in the order of Pass.KnowledgeState.
func (p *Packed) Probes() (probes []Probe) {
	for row, step := range p.Steps {
		for _, concept := range p.Concepts(step) {
			probes = append(probes, Probe{row, concept})
		}
	}
	return probes
}
