package grading

import (
	"math"
	"slices"
)

// The caps of a cohort.
const (
	// Of one question's answers: the most that say what is usual, the most of those whose ratings
	// are learned, and the most of those that every answer is compared with.
	MostPeers, MostRatings, landmarksWithin = 4000, 3000, 1536
	// FewestRatings is how many a question with no reference needs to be graded.
	FewestRatings = 5
)

// cohort is the answers to one question.
type cohort struct {
	question *Question
	// members are places among the class's answers: first those whose ratings are learned, then
	// the other peers, then the rest.
	members        []int
	rated, sampled int // how many are of the first kind, and of the first two
	firstFold      int
	seat           int // in its sitting
	*study
}

// study is what is made of a cohort's peers. It lasts for one sitting.
type study struct {
	readings    []reading
	peers       *peers
	ratedCopies map[string]int
	scale       scale // nil, like the next two, if no rating is learned
	likeness    *likenessWithin
	signs       *signs
	ratedSpan   span
}

func newCohort(q *Question, members []int, answers []Answer) *cohort {
	c := &cohort{question: q}
	known := slices.DeleteFunc(slices.Clone(members), func(i int) bool { return math.IsNaN(answers[i].Rating) })
	if c.isReferenced() || len(known) >= FewestRatings {
		c.members = picked(known, spaced(len(known), MostRatings))
	}
	c.rated = len(c.members)
	others := except(members, c.members)
	sample := picked(others, spaced(len(others), MostPeers-c.rated))
	c.members, c.sampled = slices.Concat(c.members, sample, except(others, sample)), c.rated+len(sample)
	return c
}

// except takes sorted places.
func except(all, taken []int) []int {
	return slices.DeleteFunc(slices.Clone(all), func(i int) bool {
		_, isTaken := slices.BinarySearch(taken, i)
		return isTaken
	})
}

func (c *cohort) isReferenced() bool { return len(c.question.references) > 0 }

// prepare does what needs the peers, but no rating's value. Traits are needed only where ratings will be applied.
func (c *cohort) prepare(g *Grader, answers []Answer, hasYardstick bool) {
	c.study = &study{readings: make([]reading, c.sampled), ratedCopies: map[string]int{}}
	for n := range c.readings {
		c.readings[n] = g.read(c.question, answers[c.members[n]])
	}
	c.peers = newPeers(g.space, c.readings)
	for n := range c.readings {
		c.place(g, &c.readings[n], true, hasYardstick)
	}
	if c.rated == 0 {
		return
	}
	c.scale = newScale(c.readings)
	for n := range c.readings {
		r := &c.readings[n]
		r.scaled = c.scale.apply(r.traits)
		if text, isCopy := r.copied(); isCopy && n < c.rated {
			c.ratedCopies[text]++
		}
	}
	landmarks := spaced(c.rated, landmarksWithin)
	c.likeness = newLikenessWithin(c.readings, g.space.Dimensions(), landmarks)
	if !c.isReferenced() {
		c.signs = tellingSignsOf(c.readings, c.rated)
	}
	c.ratedSpan = c.describe(c.readings[:c.rated])
	c.ratedSpan.within = c.ratedSpan.within.toFit(landmarks)
}

// place completes a reading, beside the peers.
func (c *cohort) place(g *Grader, r *reading, isPeer, hasYardstick bool) {
	c.peers.place(r, isPeer)
	switch {
	case c.isReferenced() && hasYardstick:
		r.traits = g.contentTraits(r)
	case c.rated > 0:
		r.traits = g.formTraits(r)
	}
	if c.scale != nil {
		r.scaled = c.scale.apply(r.traits)
	}
}

func (c *cohort) describe(answers []reading) span {
	described := span{cohort: c}
	if c.likeness != nil {
		described.within.rows = c.likeness.of(answers)
	}
	if c.signs != nil {
		described.signs = c.signs.of(answers)
	}
	return described
}

// ungraded lists the places in members, from one place to another, of the answers to grade.
func (c *cohort) ungraded(answers []Answer, from, to int) (places []int) {
	for n := from; n < to; n++ {
		if !answers[c.members[n]].IsGraded {
			places = append(places, n)
		}
	}
	return places
}
