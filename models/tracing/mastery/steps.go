package mastery

import (
	"math"
	"slices"
)

// step is an observation, with what the student's earlier ones say about it.
type step struct {
	concept, item int32
	slot          int32   // the concept's place among the student's
	opportunity   int32   // its place among the student's attempts on the concept, from 1
	period        int32   // its day or, with no times, its stretch of practice
	level         int32   // that period's place in Concept.Levels
	days          int32   // since the last attempt on the concept
	interference  float32 // from the attempts on other concepts since then, from 0 to 1
	streak        float32 // the credit of the latest attempts on it that day, above the usual
	credit        float32
	share         float32 // one over the attempt's number of concepts
	retry         uint8   // 0, RetryWrong or RetryRight
	isUnnamed     bool
	isSameSitting bool // as the last attempt on the concept, so nothing was learned between them
	isNewLesson   bool // its day is later than any that the model knows
}

// stepper turns one student's observations after another's into steps.
type stepper struct {
	slots  []int32 // by concept: one more than its slot, or 0
	tries  []try   // by item
	latest []latest
}

// try is a student's last attempt at an item.
type try struct {
	attempt, day int32
	retry        uint8 // what a further one would be, or 0 before the first
}

// latest is a student's last observation of a concept.
type latest struct {
	Observation
	opportunity int32
	streak      float32
}

func newStepper(m *Model) *stepper {
	return &stepper{slots: make([]int32, len(m.Concepts)), tries: make([]try, len(m.Items))}
}

// appendSteps leaves in s.latest an entry for each of the student's concepts.
func (s *stepper) appendSteps(steps []step, history []Observation) []step {
	s.latest = s.latest[:0]
	for from, to := 0, 0; from < len(history); from = to {
		for to < len(history) && history[to].Attempt == history[from].Attempt {
			to++
		}
		steps = s.appendAttempt(steps, history[from:to])
	}
	for _, o := range history {
		s.slots[o.Concept], s.tries[o.Item] = 0, try{}
	}
	return steps
}

// appendAttempt takes the observations of the student's next attempt.
func (s *stepper) appendAttempt(steps []step, attempt []Observation) []step {
	for _, o := range attempt {
		steps = append(steps, s.step(o, 1/float32(len(attempt))))
	}
	if o := attempt[0]; !o.IsUnnamed {
		if s.tries[o.Item] = (try{o.Attempt, o.Day, RetryWrong}); o.Credit == 1 {
			s.tries[o.Item].retry = RetryRight
		}
	}
	return steps
}

func (s *stepper) step(o Observation, share float32) step {
	if s.slots[o.Concept] == 0 {
		s.latest = append(s.latest, latest{Observation: o})
		s.slots[o.Concept] = int32(len(s.latest))
	}
	slot := s.slots[o.Concept] - 1
	last := s.latest[slot]
	next := step{
		concept: o.Concept, item: o.Item, slot: slot, opportunity: last.opportunity + 1, period: o.Day,
		days: o.Day - last.Day, interference: interference(o.Attempt - last.Attempt - 1),
		credit: o.Credit, share: share, isUnnamed: o.IsUnnamed,
		isSameSitting: last.opportunity > 0 && o.Sitting == last.Sitting,
	}
	if earlier := s.tries[o.Item]; earlier.day == o.Day && o.Attempt-earlier.attempt <= retryWithin {
		next.retry = earlier.retry
	}
	if next.days == 0 && !next.isSameSitting {
		next.streak = last.streak * (1 - next.interference)
	}
	s.latest[slot] = latest{o, next.opportunity, next.streakAfter()}
	if o.Day == NoDay { // attempts 1, 2, 3, 4, 5 to 6, 7 to 9, and so on, are the periods
		next.period += int32(2*math.Log2(float64(next.opportunity)) + 0.5)
	}
	return next
}

const (
	usualCredit = 0.6
	// retryWithin is how many attempts later, on the same day, an item is still being tried again. After that it is
	// set again, as in a test before and after a lesson, and a better mark is progress.
	retryWithin = 3
	// streakMemory is how much of a streak is left after a further attempt.
	streakMemory = 0.4
	// halfInterference is how many attempts on other concepts bring half of Interference.
	halfInterference = 3
)

func (s *step) streakAfter() float32 { return streakMemory*s.streak + s.credit - usualCredit }

func interference(attempts int32) float32 {
	return float32(max(attempts, 0)) / (float32(max(attempts, 0)) + halfInterference)
}

// findLevels gives each step the level of its period or, failing that, of the latest before it.
func (m *Model) findLevels(steps []step) {
	for i := range steps {
		s, periods := &steps[i], m.Concepts[steps[i].concept].Periods
		place, isKnown := slices.BinarySearch(periods, s.period)
		if !isKnown {
			s.isNewLesson, place = s.days > 0, max(place-1, 0)
		}
		s.level = int32(place)
	}
}

func (m *Model) level(s *step) float64 { return m.Concepts[s.concept].Levels[s.level] }

// ordinary is the difficulty at which mastery is read after a step.
func (m *Model) ordinary(s *step) float64 { return m.Concepts[s.concept].Ordinary[s.level] }
