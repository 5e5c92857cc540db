package grading

import "math"

// The flags of a grade.
const (
	UnknownQuestion = "unknown_question"
	NoReference     = "no_reference"
	Blank           = "blank"
	NoKnownTerms    = "no_known_terms"
	RepeatsQuestion = "repeats_question"
	OffTopic        = "off_topic"
)

// Grade is the verdict on one answer. A figure is NaN where there is nothing to compare with.
type Grade struct {
	Share                                          float64 // of full marks
	Completeness, Compatibility, Goodness, Badness float64
	Confidence                                     float64
	NeedsReview                                    bool
	Flags                                          []string
	NextHint                                       string
	Aspects                                        []AspectMatch
}

// raise adds a flag. A blank answer needs nobody's time.
func (g *Grade) raise(flag string) {
	g.Flags, g.NeedsReview = append(g.Flags, flag), g.NeedsReview || flag != Blank
}

// measure returns a grade that has the paper's measures and a hint, but no score yet.
func (g *Grader) measure(q *Question, plain string) Grade {
	m := g.Measure(q, plain)
	grade := Grade{
		Share: math.NaN(), Confidence: math.NaN(), Goodness: m.Goodness, Badness: m.Badness,
		Completeness: m.Completeness(g.threshold), Compatibility: m.Compatibility(g.threshold), Aspects: m.Matches(g.threshold),
	}
	grade.NextHint = q.NextHint(grade.Aspects)
	return grade
}

// settle turns an estimate into the grade's score, confidence and flags.
func (r *reading) settle(e estimate) {
	switch {
	case !math.IsNaN(e.share):
		r.grade.Share, r.grade.Confidence = e.share, 1-e.miss
	case r.question == unknown:
		r.grade.raise(UnknownQuestion)
	default:
		r.grade.raise(NoReference)
	}
	if r.fault != "" {
		r.grade.raise(r.fault)
	}
	switch {
	case r.fault == Blank:
		r.grade.Share, r.grade.Confidence = 0, 1
	case math.IsNaN(e.share):
	case r.isVoid():
		r.grade.Share = 0
	}
}
