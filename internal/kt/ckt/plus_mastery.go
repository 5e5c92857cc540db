package ckt

import (
	"slices"

	"tracebook/internal/kernel"
	"tracebook/internal/kt"
)

// reading is one look at a student's mastery of a concept: after each attempt on it, and before the first.
//
// It is trained on the student's next answer on the concept, with that item's edge over the
// concept's other items added to the logit. What is left is the logit for an ordinary item.
type reading struct {
	row      int
	concept  int32
	counts   *kt.Counts
	isBefore bool
}

type masteryState struct {
	readings              []reading
	head                  headState
	logits, before, after []float32
}

// readMastery fills the state's readings and their logits.
func (p *plusPass) readMastery(seed uint32) {
	s := &p.mastery
	s.readings = s.readings[:0]
	for w, window := range p.Windows {
		i := 0
		for t, step := range window.Steps {
			for _, concept := range p.Concepts(step) {
				r := reading{row: p.Spans[w].From + t, concept: concept, counts: &window.Counts[i], isBefore: true}
				if r.counts.IsFirstOnConcept() {
					s.readings = append(s.readings, r)
				}
				r.isBefore = false
				s.readings, i = append(s.readings, r), i+1
			}
		}
	}

	z, e, more := p.knowledge.inputs(&s.head, len(s.readings))
	for i, r := range s.readings {
		copy(z.Row(i), p.stateRead(r, p.z, p.firstState.Value))
		copy(e.Row(i), p.concepts.Value.Row(int(r.concept)))
		answer := more.Row(i)[copy(more.Row(i), r.counts.Known[:]):]
		if describeOutcome(answer, p.Steps[r.row], r.counts); r.isBefore {
			clear(answer)
			clear(more.Row(i)[:kt.AboutItem])
		}
	}
	s.logits = slices.Grow(s.logits[:0], z.Rows)[:z.Rows]
	p.knowledge.forward(&s.head, s.logits, seed)
	for i, r := range s.readings {
		s.logits[i] += r.counts.Known[kt.ConceptEase]
	}
}

func (p *plusPass) stateRead(r reading, states, first kernel.Matrix) []float32 {
	if r.isBefore {
		return p.Previous(r.row, states, first)
	}
	return states.Row(r.row)
}

func (p *plusPass) addMasteryLessons(seed uint32) {
	p.readMastery(seed)
	for i, r := range p.mastery.readings {
		answer, edge := r.counts.NextAnswer, r.counts.NextEdge
		if own := p.Answers[r.row]; r.isBefore || own == kt.NoLesson {
			answer, edge = own, r.counts.Known[kt.ItemEdge]
		}
		p.logits, p.Answers = append(p.logits, p.mastery.logits[i]+edge), append(p.Answers, answer)
	}
}

// masteryBackward adds to dz and to the gradients of the weights.
func (p *plusPass) masteryBackward(dLogits []float32) {
	dz, de, _ := p.knowledge.backward(p.Worker, &p.mastery.head, dLogits)
	for i, r := range p.mastery.readings {
		kernel.Axpy(p.stateRead(r, p.dz, p.firstState.Grad(p.Worker)), 1, dz.Row(i))
		kernel.Axpy(p.concepts.GradRow(p.Worker, r.concept), 1, de.Row(i))
	}
}

func (p *plusPass) Mastery() (before, after []float32) {
	p.readMastery(0)
	s := &p.mastery
	s.before, s.after = s.before[:0], s.after[:0]
	var first float32
	for i, r := range s.readings {
		if r.isBefore {
			first = s.logits[i]
		} else {
			s.before, s.after = append(s.before, first), append(s.after, s.logits[i])
		}
	}
	return s.before, s.after
}
