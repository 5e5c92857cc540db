package mastery

import (
	"maps"
	"math"
	"slices"
	"time"
)

// Standing is what a student knows of one concept on some day: a row of the table mastery.
type Standing struct {
	Concept            string
	Mastery, Low, High float64 // with its 10th and 90th percentiles
	FadedBy            float64 // since the last attempt on the concept
	Attempts           int     // counting marked answers
	Level              string
}

// The levels of a Standing.
const (
	TooLittleEvidence = "too_little_evidence"
	Struggling        = "struggling"
	Learning          = "learning"
	Mastered          = "mastered"
)

// Mastery is the student's standing on a concept, faded to the day of asOf. Nothing fades for a zero time.
// It is false if they have not tried the concept.
func (s *Student) Mastery(concept string, asOf time.Time) (Standing, bool) {
	slot, hasTried := s.slots[concept]
	if !hasTried || concept == "" {
		return Standing{}, false
	}
	e, last := s.filter.estimate(int(slot), s.clock.Attempt, s.learner), &s.filter.stepper.latest[slot]
	kept := 1.0
	if last.Day != NoDay && !asOf.IsZero() {
		kept = math.Exp(-asStored(e.Fall) * s.filter.Faded(DayOf(asOf, s.tracker.zone)-last.Day))
	}
	// This fading and these levels are those of sql/marts/mastery.sql, which applies them without following anyone again.
	fade := func(share float64) float64 {
		if share = asStored(share); kept == 1 {
			return share
		}
		return kept * share / (kept*share + 1 - share)
	}
	now := Standing{
		Concept: concept, Mastery: fade(e.Mastery), Low: fade(e.Low), High: fade(e.High), Attempts: int(last.opportunity),
	}
	now.FadedBy, now.Level = asStored(e.Mastery)-now.Mastery, s.tracker.thresholds.level(now)
	return now, true
}

// Masteries is the student's standing on each concept that they have tried, in order of id.
func (s *Student) Masteries(asOf time.Time) (all []Standing) {
	for _, concept := range slices.Sorted(maps.Keys(s.slots)) {
		if standing, hasTried := s.Mastery(concept, asOf); hasTried {
			all = append(all, standing)
		}
	}
	return all
}

func (t Thresholds) level(s Standing) string {
	switch {
	case s.Attempts < t.MinAttempts, s.Attempts < t.StuckAttempts && s.High-s.Low > t.WidestInterval:
		return TooLittleEvidence
	case s.Mastery < t.StrugglingBelow:
		return Struggling
	case s.Mastery < t.MasteredFrom:
		return Learning
	}
	return Mastered
}
