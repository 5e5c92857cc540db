package mastery

import (
	"math"
	"slices"
)

// kinds is the whole belief about a student: supposing that they do not learn from practice, and that they do.
type kinds [2]kind

type kind struct {
	ability ability
	skills  []skill // by slot
	// The likelihood of this kind and of the credit so far is likelihood·exp(logScale).
	// A product is cheaper than a sum of logarithms.
	likelihood, logScale float64
}

// record is what one step did to the belief, by kind.
type record [2]struct {
	move
	update
}

// reset makes the belief a new student's.
func (ks *kinds) reset(shared *Parameters, concepts int) {
	for i, chance := range [...]float64{1 - shared[Learners], shared[Learners]} {
		ks[i] = kind{
			ability{0, shared[Ability] * shared[Ability]}, slices.Grow(ks[i].skills[:0], concepts)[:concepts], chance, 0,
		}
	}
}

// advance brings the belief about the step's concept up to the step.
func (ks *kinds) advance(m *Model, s *step, r *record) {
	for learns := range ks {
		if k := &ks[learns].skills[s.slot]; s.opportunity == 1 {
			*k = m.begin(s, float64(learns))
		} else if !s.isSameSitting {
			r[learns].forward(m, k, s, float64(learns))
		}
	}
}

// observe corrects the belief by the step's credit. Each half is done for both kinds in turn, so that the CPU can
// overlap them.
func (ks *kinds) observe(m *Model, s *step, r *record) {
	for learns := range ks {
		r[learns].predict(m, &ks[learns].skills[s.slot], &ks[learns].ability, s, float64(learns))
	}
	for learns := range ks {
		k, u := &ks[learns], &r[learns].update
		u.correct(&k.skills[s.slot], &k.ability, s)
		if s.share < 1 {
			k.logScale += float64(s.share) * math.Log(u.likelihood)
		} else if k.likelihood *= u.likelihood; k.likelihood < 1e-100 || k.likelihood > 1e100 {
			k.likelihood, k.logScale = 1, k.logScale+math.Log(k.likelihood)
		}
	}
}

// belief is that about the step's concept, on an item of ordinary difficulty.
func (ks *kinds) belief(m *Model, s *step, streak float32, learner float64) mixture {
	p := &m.Concepts[s.concept].Parameters
	partOf := func(of *kind, leapt int, weight float64) gaussian {
		k, a := &of.skills[s.slot], &of.ability
		mean := k.mean(a) + p[Streak]*float64(streak) + k.offsets[leapt] + float64(leapt)*p[Leap] - m.ordinary(s)
		return gaussian{weight, mean, k.variance + k.loading*k.loading*a.variance}
	}
	leapt := ks[1].skills[s.slot].leapt
	return mixture{guess: p[Guess], parts: [...]gaussian{
		partOf(&ks[0], 0, 1-learner), partOf(&ks[1], 0, learner*(1-leapt)), partOf(&ks[1], 1, learner*leapt),
	}}
}

// learner is the chance that the student learns from practice.
func (ks *kinds) learner() float64 {
	return 1 / (1 + ks[0].likelihood/ks[1].likelihood*math.Exp(ks[0].logScale-ks[1].logScale))
}

func (ks *kinds) logLikelihood() float64 {
	idle, learning := math.Log(ks[0].likelihood)+ks[0].logScale, math.Log(ks[1].likelihood)+ks[1].logScale
	return max(idle, learning) + math.Log1p(math.Exp(-math.Abs(idle-learning)))
}
