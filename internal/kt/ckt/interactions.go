package ckt

import (
	"tracebook/internal/kt"
	"tracebook/internal/nn"
)

// interactionWeights is a matrix that multiplies x = [e, 0] or [0, e], kept as the half that a
// right answer reads and the half that a wrong one does.
type interactionWeights struct{ right, wrong *nn.Projection }

func newInteractionWeights(w *nn.Weights, name string, in, out int, bound float64) interactionWeights {
	return interactionWeights{w.NewProjection(name+".right", in, out, bound), w.NewProjection(name+".wrong", in, out, bound)}
}

// interactionSet numbers distinct interactions, an exercise and an outcome each, as they come.
type interactionSet struct {
	members []kt.Step
	places  []int32 // by interaction: 1 + its place in members, or 0
}

func slot(step kt.Step) int32 { return 2*step.Exercise + int32(step.Answer()) }

func (s *interactionSet) reset(catalog *kt.Catalog) {
	if s.places == nil {
		s.places = make([]int32, 2*len(catalog.Exercises))
	}
	for _, step := range s.members {
		s.places[slot(step)] = 0
	}
	s.members = s.members[:0]
}

// add returns the interaction's number.
func (s *interactionSet) add(step kt.Step) int {
	if s.places[slot(step)] == 0 {
		s.members = append(s.members, step)
		s.places[slot(step)] = int32(len(s.members))
	}
	return s.row(step)
}

func (s *interactionSet) row(step kt.Step) int { return int(s.places[slot(step)]) - 1 }

// interactionTable holds x·W once for each distinct interaction, however many steps share it.
type interactionTable struct {
	interactionSet
	rights                int // right answers come first
	e, de                 nn.Matrix
	projected, dProjected nn.Matrix
}

func (t *interactionTable) forward(p *packed, embedding *nn.Param, w interactionWeights, steps []kt.Step) {
	t.reset(p.catalog)
	for _, isCorrect := range [...]bool{true, false} {
		t.rights = len(t.members)
		for _, step := range steps {
			if step.IsCorrect == isCorrect {
				t.add(step)
			}
		}
	}
	n := len(t.members)
	t.e.Resize(n, embedding.Value.Cols)
	t.projected.Resize(n, w.right.W.Value.Cols)
	p.embed(t.e, embedding, t.members)
	w.right.Forward(t.projected.Slice(0, t.rights), nn.Zero, t.e.Slice(0, t.rights))
	w.wrong.Forward(t.projected.Slice(t.rights, n), nn.Zero, t.e.Slice(t.rights, n))
}

func (t *interactionTable) clearGradients() {
	zeros(&t.de, t.e.Rows, t.e.Cols)
	zeros(&t.dProjected, t.projected.Rows, t.projected.Cols)
}

// backward passes on what has been added to de and dProjected.
func (t *interactionTable) backward(p *packed, embedding *nn.Param, w interactionWeights) {
	half := func(w *nn.Projection, from, to int) {
		w.Backward(p.worker, t.de.Slice(from, to), t.de.Slice(from, to), t.e.Slice(from, to), t.dProjected.Slice(from, to))
	}
	half(w.right, 0, t.rights)
	half(w.wrong, t.rights, len(t.members))
	p.embedBackward(t.de, embedding, t.members)
}
