package mastery

import "slices"

// student is one history, ready to be fitted to.
type student struct {
	rank     int64
	steps    []step
	concepts []int32 // by slot
}

// sums are laid out as a model is. They hold a gradient, or an estimate of how sharply it changes.
type sums struct {
	shared   Parameters // over all concepts
	concepts []Parameters
	levels   []float64 // end to end, as in estimation.firstLevels
	items    []float64
}

func newSums(m *Model, levels int) sums {
	return sums{
		concepts: make([]Parameters, len(m.Concepts)), levels: make([]float64, levels), items: make([]float64, len(m.Items)),
	}
}

func (s *sums) clear() {
	clear(s.shared[:])
	clear(s.concepts)
	clear(s.levels)
	clear(s.items)
}

// differentiator adds up the gradient of one worker's students' log likelihood.
type differentiator struct {
	*Model
	firstLevels   []int32
	logLikelihood float64
	gradient      sums
	information   sums // Fisher's, by each number alone

	kinds   kinds
	records []record     // by step
	dSkills []skill      // by slot
	dSlots  []Parameters // by slot

	prefetched float64 // only keeps the compiler from dropping the reads
}

// improbable is the chance under which a kind adds nothing to the gradient.
const improbable = 1e-5

func (d *differentiator) add(one *student, withInformation bool) {
	slots := len(one.concepts)
	d.records = slices.Grow(d.records[:0], len(one.steps))[:len(one.steps)]
	d.kinds.reset(&d.Shared, slots)
	d.prefetch(one)
	for i := range one.steps {
		d.kinds.advance(d.Model, &one.steps[i], &d.records[i])
		d.kinds.observe(d.Model, &one.steps[i], &d.records[i])
	}
	d.logLikelihood += d.kinds.logLikelihood()
	learner := d.kinds.learner()

	d.dSlots, d.dSkills = slices.Grow(d.dSlots[:0], slots)[:slots], slices.Grow(d.dSkills[:0], slots)[:slots]
	clear(d.dSlots)
	var total Parameters
	total[Learners] = learner/d.Shared[Learners] - (1-learner)/(1-d.Shared[Learners])
	for learns, weight := range [...]float64{1 - learner, learner} {
		if weight > improbable {
			total[Ability] += d.backward(one, learns, weight, withInformation)
		}
	}
	for slot, concept := range one.concepts {
		for i, g := range &d.dSlots[slot] {
			total[i] += g
			d.gradient.concepts[concept][i] += g
		}
		if withInformation {
			addSquares(&d.information.concepts[concept], &d.dSlots[slot])
		}
	}
	d.gradient.shared[Ability] += total[Ability]
	d.gradient.shared[Learners] += total[Learners]
	if withInformation {
		addSquares(&d.information.shared, &total)
	}
}

// prefetch brings a student's items into the cache all at once. The filter's steps wait on one another, and would
// wait for each item in turn.
func (d *differentiator) prefetch(one *student) {
	for i := range one.steps {
		d.prefetched += d.Items[one.steps[i].item].Difficulty
	}
}

// backward goes back through one kind's records, and returns the gradient of Ability.
func (d *differentiator) backward(one *student, kind int, weight float64, withInformation bool) float64 {
	clear(d.dSkills)
	var dAbility ability
	learns := float64(kind)
	for i := len(one.steps) - 1; i >= 0; i-- {
		s, r := &one.steps[i], &d.records[i][kind]
		dSkill, dp, level := &d.dSkills[s.slot], &d.dSlots[s.slot], d.firstLevels[s.concept]+s.level
		if dEase := r.update.backward(d.Model, dSkill, &dAbility, s, learns, weight, dp); !s.isUnnamed {
			d.gradient.items[s.item] -= dEase
		}
		if s.opportunity == 1 {
			d.gradient.levels[level] += d.beginBackward(s, learns, dSkill, dp)
		} else if !s.isSameSitting {
			d.gradient.levels[level] += r.move.backward(d.Model, dSkill, s, learns, dp)
		}
		if withInformation {
			information := weight * float64(s.share) * r.precision
			d.information.items[s.item] += information
			d.information.levels[level] += information
		}
	}
	return 2 * d.Shared[Ability] * dAbility.variance
}

func addSquares(to, gradient *Parameters) {
	for i, g := range gradient {
		to[i] += g * g
	}
}
