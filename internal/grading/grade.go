package grading

import (
	"math"
	"slices"

	"tracebook/internal/text"
)

// The flags of a grade.
const (
	UnknownQuestion = "unknown_question"
	NoReference     = "no_reference"
	Blank           = "blank"
	NoKnownTerms    = "no_known_terms"
	RepeatsQuestion = "repeats_question"
	OffTopic        = "off_topic"
)

const (
	offTopicBelow = 0.1 // goodness, badness and the blend
	reviewBelow   = 0.5 // confidence
)

// Grade is the verdict on one answer. A figure is NaN where the script gives nothing to compare with.
type Grade struct {
	Share                                          float64 // of full marks
	Completeness, Compatibility, Goodness, Badness float64
	Confidence                                     float64
	NeedsReview                                    bool
	Flags                                          []string
	NextHint                                       string
	Aspects                                        []AspectMatch
}

// Grade grades an answer to q, which is nil for a question that the script lacks.
func (g *Grader) Grade(q *Question, answer string) Grade {
	grade := Grade{Share: math.NaN(), Confidence: math.NaN()}
	switch {
	case q == nil:
		q, grade.Flags = &Question{}, []string{UnknownQuestion}
	case len(q.references) == 0:
		grade.Flags = []string{NoReference}
	}
	plain := text.Plain(answer)
	m := g.Measure(q, plain)
	grade.Goodness, grade.Badness = m.Goodness, m.Badness
	grade.Completeness, grade.Compatibility = m.Completeness(g.threshold), m.Compatibility(g.threshold)
	grade.Aspects = m.Matches(g.threshold)
	grade.NextHint = q.NextHint(grade.Aspects)
	if plain == "" {
		grade.Flags = append(grade.Flags, Blank)
	}
	switch {
	case len(q.references) == 0:
		grade.NeedsReview = true
	case plain == "":
		grade.Share, grade.Confidence = 0, 1
	default:
		g.predict(&grade, q, distinct(m.Terms))
		grade.NeedsReview = len(grade.Flags) > 0 || grade.Confidence < reviewBelow
	}
	return grade
}

// predict sets the share of full marks from the nearest reference, with its confidence and flags.
func (g *Grader) predict(grade *Grade, q *Question, terms termSet) {
	grade.Share, grade.Confidence = 0, 0
	var known float64
	for _, term := range terms {
		_, inSpace := g.space.Weight(term)
		if inSpace || slices.ContainsFunc(q.references, func(r reference) bool { return r.terms.has(term) }) {
			known++
		}
	}
	if known == 0 {
		grade.Flags = append(grade.Flags, NoKnownTerms)
		return
	}
	var cosine, recall float64
	for _, r := range q.references {
		if c, s := r.compare(g.space, terms); c+s > cosine+recall {
			cosine, recall = c, s
		}
	}
	blend := (cosine + recall) / 2
	isReference := slices.ContainsFunc(q.references, func(r reference) bool { return slices.Equal(r.terms, terms) })
	switch {
	case len(terms.without(q.given)) == 0 && (recall == 0 || len(terms) == len(q.given) && !isReference):
		blend, grade.Flags = 0, append(grade.Flags, RepeatsQuestion)
	case blend < offTopicBelow && grade.Goodness < offTopicBelow && (len(q.bad) == 0 || grade.Badness < offTopicBelow):
		grade.Flags = append(grade.Flags, OffTopic)
	}
	// A right answer in the student's own words shares only part of the reference; the root lifts it.
	grade.Share = math.Sqrt(blend)
	grade.Confidence = (1 - math.Abs(cosine-recall)) * known / float64(len(terms))
}
