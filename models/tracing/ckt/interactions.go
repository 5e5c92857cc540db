package ckt

import (
	"tracebook/internal/nn"
	"tracebook/internal/numeric/kernel"
	"tracebook/models/tracing"
)

// An interaction is an exercise and an outcome: the paper's x = [e, 0] if right, or [0, e] if wrong.
const (
	right = iota
	wrong
)

func outcome(step tracing.Step) int { return wrong - int(step.Answer()) }

// interactionWeights is a matrix that multiplies x, kept as the half that each outcome reads.
type interactionWeights [2]*nn.Projection

func newInteractionWeights(w *nn.Weights, name string, in, out int, bound float64) interactionWeights {
	return interactionWeights{w.NewProjection(name+".right", in, out, bound), w.NewProjection(name+".wrong", in, out, bound)}
}

// interactionSet numbers the distinct interactions of each outcome, as they come.
type interactionSet struct {
	members [2][]tracing.Step // by outcome
	places  [][2]int32        // by exercise and outcome: 1 + the place in members, or 0
}

func (s *interactionSet) reset(catalog *tracing.Catalog) {
	if s.places == nil {
		s.places = make([][2]int32, len(catalog.Exercises))
	}
	for o, members := range s.members {
		for _, step := range members {
			s.places[step.Exercise][o] = 0
		}
		s.members[o] = members[:0]
	}
}

func (s *interactionSet) add(step tracing.Step) {
	if o := outcome(step); s.places[step.Exercise][o] == 0 {
		s.members[o] = append(s.members[o], step)
		s.places[step.Exercise][o] = int32(len(s.members[o]))
	}
}

func (s *interactionSet) place(step tracing.Step) int {
	return int(s.places[step.Exercise][outcome(step)]) - 1
}

func (s *interactionSet) size() int { return len(s.members[right]) + len(s.members[wrong]) }

// interactionTable holds e and x·W once for each interaction in its set, however many steps
// share it. The right answers come first.
type interactionTable struct {
	interactionSet
	e, de                 nn.Matrix
	projected, dProjected nn.Matrix
}

func (t *interactionTable) row(step tracing.Step) int {
	return outcome(step)*len(t.members[right]) + t.place(step)
}

// half views the rows of one outcome.
func (t *interactionTable) half(m nn.Matrix, outcome int) nn.Matrix {
	from := outcome * len(t.members[right])
	return m.Slice(from, from+len(t.members[outcome]))
}

// embed fills the table with the interactions of some steps.
func (t *interactionTable) embed(p *tracing.Packed, embedding *nn.Param, steps []tracing.Step) {
	t.reset(p.Catalog)
	for _, step := range steps {
		t.add(step)
	}
	t.e.Resize(t.size(), embedding.Value.Cols)
	for o, members := range t.members {
		p.Embed(t.half(t.e, o), embedding, members)
	}
}

func (t *interactionTable) embedBackward(p *tracing.Packed, embedding *nn.Param) {
	for o, members := range t.members {
		p.EmbedBackward(t.half(t.de, o), embedding, members)
	}
}

func (t *interactionTable) project(w interactionWeights) {
	t.projected.Resize(t.size(), w[right].W.Value.Cols)
	for o := range w {
		w[o].Forward(t.half(t.projected, o), nn.Zero, t.half(t.e, o))
	}
}

// projectBackward adds to de.
func (t *interactionTable) projectBackward(worker int, w interactionWeights) {
	for o := range w {
		w[o].Backward(worker, t.half(t.de, o), t.half(t.de, o), t.half(t.e, o), t.half(t.dProjected, o))
	}
}

// forward sets y = x·W + b, for each step.
func (t *interactionTable) forward(p *tracing.Packed, embedding *nn.Param, w interactionWeights, b *nn.Param, y nn.Matrix) {
	t.embed(p, embedding, p.Steps)
	t.project(w)
	nn.Add(t.projected, kernel.Repeat(b.Value.Row(0), t.size()))
	for i, step := range p.Steps {
		copy(y.Row(i), t.projected.Row(t.row(step)))
	}
}

func (t *interactionTable) backward(p *tracing.Packed, embedding *nn.Param, w interactionWeights, b *nn.Param,
	dy nn.Matrix,
) {
	t.de.Reset(t.size(), t.e.Cols)
	t.dProjected.Reset(t.size(), dy.Cols)
	for i, step := range p.Steps {
		kernel.Axpy(t.dProjected.Row(t.row(step)), 1, dy.Row(i))
	}
	nn.AddColumnSums(b.Grad(p.Worker), t.dProjected)
	t.projectBackward(p.Worker, w)
	t.embedBackward(p, embedding)
}
