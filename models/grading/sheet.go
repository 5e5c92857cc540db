package grading

import (
	"tracebook/internal/numeric/kernel"
	"tracebook/internal/numeric/ridge"
)

const (
	landmarksAcross             = 768 // the most rated answers that every answer is compared with
	forestQuantiles, forestKeys = 10, 300
)

// sheet is some answers as a lesson reads them. Answers to questions with references come first.
type sheet struct {
	answers    []reading
	spans      []span
	referenced int
	across     design        // of the referenced answers
	signs      kernel.Matrix // of the same; empty if none was ever rated
	forms      kernel.Matrix // the traits of the rest; empty if they can't be graded
}

// span is a sheet's answers to one question.
type span struct {
	cohort   *cohort
	from, to int
	within   design
	signs    kernel.Matrix // empty unless the question's telling words are sought
}

func (s *sheet) add(answers []reading, described span) {
	described.from, described.to = len(s.answers), len(s.answers)+len(answers)
	s.answers, s.spans = append(s.answers, answers...), append(s.spans, described)
	if described.cohort.isReferenced() {
		s.referenced = len(s.answers)
	}
}

// yardstick is what answers to all questions with references are held against.
type yardstick struct {
	landmarks []int
	likeness  *likenessAcross
	signs     *signs
}

// newYardstick returns nil if there are no rated answers to make it of.
func newYardstick(rated []reading) *yardstick {
	if len(rated) == 0 {
		return nil
	}
	landmarks := spaced(len(rated), landmarksAcross)
	return &yardstick{landmarks, newLikenessAcross(rated, landmarks), newSigns(rated, forestQuantiles, departures, forestKeys)}
}

// describe completes a sheet once it has all its answers.
func (s *sheet) describe(y *yardstick) {
	if referenced := s.answers[:s.referenced]; y != nil && len(referenced) > 0 {
		s.across.rows, s.signs = y.likeness.of(referenced), y.signs.of(referenced)
	}
	if rest := s.answers[s.referenced:]; len(rest) > 0 && rest[0].scaled != nil {
		s.forms = scaledTraits(rest)
	}
}

// toFit uses up the design's rows, which are the kernel of rated answers with the landmarks among them.
func (d design) toFit(landmarks []int) design {
	return design{regression: ridge.New(d.rows, landmarks)}
}

// spaced is at most so many places below n, evenly spread.
func spaced(n, most int) []int {
	places := make([]int, min(n, most))
	for i := range places {
		places[i] = i * n / len(places)
	}
	return places
}

func picked[T any](all []T, places []int) []T {
	chosen := make([]T, len(places))
	for i, place := range places {
		chosen[i] = all[place]
	}
	return chosen
}
