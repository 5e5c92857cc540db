package mastery

import "slices"

// Filter follows one student after another. It is not safe for use by two goroutines.
type Filter struct {
	*Model
	stepper   *stepper
	steps     []step
	kinds     kinds
	levels    []int32 // by slot: that of the latest step
	readings  []Reading
	estimates []Estimate
}

// Reading is what one observation did to mastery: the share of the marks that a new item of ordinary difficulty would earn.
type Reading struct {
	Opportunity   int32 // the observation's place among the student's on the concept, from 1
	Estimate      int32 // the place of the concept's estimate
	Before, After float64
	// Expected is the credit that was expected on the item itself, and Partial the chance that it is marked in parts.
	Expected, Partial float64
}

// Estimate is a student's mastery of a concept after all their work, with its 10th and 90th percentiles.
type Estimate struct {
	Concept            int32
	Mastery, Low, High float64
	// Fall is how much the logit of Mastery would lose if fading ran its whole course.
	Fall float64
}

// NewFilter returns a filter for observations that number the concepts and items as the model does.
func (m *Model) NewFilter() *Filter { return &Filter{Model: m, stepper: newStepper(m)} }

// Trace returns a reading for each of a student's observations, each from the earlier ones alone, and an
// estimate for each of their concepts. Both last until the next call.
func (f *Filter) Trace(history []Observation) ([]Reading, []Estimate) {
	f.steps = f.stepper.appendSteps(f.steps[:0], history)
	f.findLevels(f.steps)
	f.readings = slices.Grow(f.readings[:0], len(history))[:len(history)]
	f.kinds.reset(&f.Shared, len(f.stepper.latest))
	f.levels = slices.Grow(f.levels[:0], len(f.stepper.latest))[:len(f.stepper.latest)]
	var r record
	learner := f.Shared[Learners]
	for from, to := 0, 0; from < len(history); from = to {
		for to < len(history) && history[to].Attempt == history[from].Attempt {
			to++
		}
		learner = f.follow(f.steps[from:to], f.readings[from:to], learner, &r)
	}
	f.estimates = f.estimates[:0]
	for slot := range f.stepper.latest {
		f.estimates = append(f.estimates, f.estimate(slot, history[len(history)-1].Attempt, learner))
	}
	return f.readings, f.estimates
}

// follow takes in the steps of one attempt, and fills in their readings. It takes the chance that the student learns
// from practice, and returns that chance afterwards.
func (f *Filter) follow(steps []step, readings []Reading, learner float64, r *record) float64 {
	for i := range steps {
		f.kinds.advance(f.Model, &steps[i], r)
		readings[i] = f.readBefore(&steps[i], learner)
	}
	if len(steps) > 1 {
		shareExpectation(readings)
	}
	for i := range steps {
		f.kinds.observe(f.Model, &steps[i], r)
	}
	learner = f.kinds.learner()
	for i := range steps {
		s := &steps[i]
		readings[i].After, f.levels[s.slot] = f.kinds.belief(f.Model, s, s.streakAfter(), learner).mean(), s.level
	}
	return learner
}

// Ability is the general ability, in logits, of the student last traced.
func (f *Filter) Ability() (mean, variance float64) {
	learner, idle, learning := f.kinds.learner(), f.kinds[0].ability, f.kinds[1].ability
	gap := learning.mean - idle.mean
	return idle.mean + learner*gap, idle.variance + learner*(learning.variance-idle.variance+(1-learner)*gap*gap)
}

func (f *Filter) readBefore(s *step, learner float64) Reading {
	concept, item, belief := &f.Concepts[s.concept], &f.Items[s.item], f.kinds.belief(f.Model, s, s.streak, learner)
	r := Reading{Opportunity: s.opportunity, Estimate: s.slot, Before: belief.mean()}
	if item.IsPartial {
		r.Partial = 1
	} else if item.Attempts == 0 {
		r.Partial = concept.PartialShare
	}
	if r.Partial > 0 {
		r.Expected = belief.shifted(f.ordinary(s)+f.ease(s), item.Variance).mean()
	}
	return r
}

// shareExpectation gives each concept of one attempt the mean of what they expected.
func shareExpectation(readings []Reading) {
	var expected, partial float64
	for _, r := range readings {
		expected, partial = expected+r.Partial*r.Expected, partial+r.Partial
	}
	for i := 0; i < len(readings) && partial > 0; i++ {
		readings[i].Expected, readings[i].Partial = expected/partial, partial/float64(len(readings))
	}
}

// estimate moves a copy of a belief past the student's last attempt, as if to one more on the same day: nobody's later
// lesson is theirs.
func (f *Filter) estimate(slot int, lastAttempt int32, learner float64) Estimate {
	last := f.stepper.latest[slot]
	next := step{
		concept: last.Concept, opportunity: last.opportunity + 1,
		interference: interference(lastAttempt - last.Attempt), level: f.levels[slot],
	}
	concept := &f.Concepts[last.Concept]
	skills := [...]skill{f.kinds[0].skills[slot], f.kinds[1].skills[slot]}
	ahead := kinds{{ability: f.kinds[0].ability, skills: skills[:1]}, {ability: f.kinds[1].ability, skills: skills[1:]}}
	for learns := range skills {
		new(move).forward(f.Model, &skills[learns], &next, float64(learns))
	}
	belief := ahead.belief(f.Model, &next, 0, learner)
	e := Estimate{Concept: last.Concept, Mastery: belief.mean()}
	e.Low, e.High = belief.shifted(0, concept.LevelVariance).interval()
	e.Low, e.High = min(e.Low, e.Mastery), max(e.High, e.Mastery)
	for learns := range skills {
		skills[learns].fade(&concept.Parameters, 1)
	}
	e.Fall = max(0, logit(e.Mastery)-logit(ahead.belief(f.Model, &next, 0, learner).mean()))
	return e
}
