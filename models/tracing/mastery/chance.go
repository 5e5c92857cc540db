package mastery

import (
	"math"
	"strings"
	"time"
)

// This file is the twin of the macro chances_of, in sql/macros/chances.sql, which the marts need in SQL.
// TestAServiceGivesTheNightlyMastery, in pipeline, holds the two together.

// bank is what predictions need of the items, and of the concepts that a student has not tried.
type bank struct {
	items     map[string]bankItem
	beginners map[string]beginner
	usual     beginner // for a concept that the model has not met
	guess     float64
}

type bankItem struct {
	concepts           []string
	difficulty, spread float64
}

// beginner is the skill of a student of average ability before any attempt, and how much ability adds.
type beginner struct{ mean, variance, loading float64 }

func newBank(m *Model, tags []Tag) bank {
	b := bank{items: map[string]bankItem{}, beginners: map[string]beginner{}, usual: beginner{0, 1, 1}}
	for _, p := range m.ItemParameters() {
		item := b.items[p.ItemID]
		item.concepts, item.spread = append(item.concepts, p.ConceptID), math.Sqrt(p.Variance)
		item.difficulty += (p.Difficulty - item.difficulty) / float64(len(item.concepts))
		b.items[p.ItemID] = item
	}
	unfitted := map[string][]string{}
	for _, tag := range tags {
		if id := strings.TrimPrefix(tag.Item, ItemPrefix); tag.IsListed && b.items[id].concepts == nil {
			unfitted[id] = append(unfitted[id], tag.Concept)
		}
	}
	for id, concepts := range unfitted {
		b.items[id] = bankItem{concepts: concepts}
	}

	var means, squares float64
	for _, c := range m.Concepts {
		if p, last := &c.Parameters, len(c.Levels)-1; c.ID != "" {
			leapt := p[Learners] * p[PriorLeap]
			mean := p[Start] + c.Levels[last] - c.Ordinary[last] + leapt*p[Leap]
			variance := p[Spread]*p[Spread] + leapt*(1-leapt)*p[Leap]*p[Leap]
			b.beginners[c.ID], means, squares = beginner{mean, variance, p[Loading]}, means+mean, squares+mean*mean+variance
		}
	}
	if n := float64(len(b.beginners)); n > 0 {
		b.usual, b.guess = beginner{means / n, squares/n - means/n*means/n, 1}, m.Shared[Guess]
	}
	return b
}

// Predict is the chance that the student would answer an item rightly on the day of asOf: the p_correct of
// 'tracebook predict'. A known item needs no concept. A new item, or none, is an ordinary one of the concept given.
func (s *Student) Predict(item, concept string, asOf time.Time) (chance float64) {
	b := &s.tracker.bank
	known, isKnown := b.items[item]
	concepts := known.concepts
	if concept != "" || !isKnown {
		concepts = []string{concept}
	}
	for _, concept := range concepts {
		skill, variance := s.skillOn(concept, isKnown, asOf)
		lead := (skill - known.difficulty) / flattening(variance+known.spread*known.spread)
		chance += (b.guess + (1-b.guess)/(1+math.Exp(-lead))) / float64(len(concepts))
	}
	return chance
}

// skillOn is the normal belief that the student's mastery and its interval imply or, on a concept that they have not
// tried, that their ability does.
func (s *Student) skillOn(concept string, isKnownItem bool, asOf time.Time) (mean, variance float64) {
	const deviationsToDecile, nearest = 1.2816, 1e-6
	b := &s.tracker.bank
	if own, hasTried := s.Mastery(concept, asOf); hasTried {
		skillAt := func(share float64) float64 { return logit(min(max((share-b.guess)/(1-b.guess), nearest), 1-nearest)) }
		spread := (skillAt(own.High) - skillAt(own.Low)) / 2 / deviationsToDecile
		return skillAt(own.Mastery) * flattening(spread*spread), spread * spread
	}
	start, isFitted := b.beginners[concept]
	if !isFitted {
		if start = b.usual; concept == "" && isKnownItem { // its difficulty is beside a skill of 0
			start.mean = 0
		}
	}
	ability, doubt := s.filter.Ability()
	if s.clock.Attempt == 0 && len(b.beginners) == 0 { // the tables give the spread of ability only by concept
		doubt = 1
	}
	return start.mean + start.loading*ability, start.variance + start.loading*start.loading*doubt
}

func flattening(variance float64) float64 { return math.Sqrt(1 + probit*variance) }
