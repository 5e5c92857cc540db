package grading

import (
	"math"
	"slices"

	"tracebook/internal/lsa"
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

// AspectMatch says how near an answer came to one aspect.
type AspectMatch struct {
	ID        string
	Cosine    float64
	IsMatched bool
	Passage   string // the nearest speech act, if the aspect is matched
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
	terms := g.tokenizer.Terms(plain)
	vector := g.space.Fold(terms)
	grade.Goodness, grade.Badness = bestCosine(vector, q.good), bestCosine(vector, q.bad)
	g.matchAspects(&grade, q, plain, vector)
	grade.NextHint = q.nextHint(grade.Aspects)
	if plain == "" {
		grade.Flags = append(grade.Flags, Blank)
	}
	switch {
	case len(q.references) == 0:
		grade.NeedsReview = true
	case plain == "":
		grade.Share, grade.Confidence = 0, 1
	default:
		g.predict(&grade, q, distinct(terms))
		grade.NeedsReview = len(grade.Flags) > 0 || grade.Confidence < reviewBelow
	}
	return grade
}

// matchAspects sets the paper's completeness and compatibility.
func (g *Grader) matchAspects(grade *Grade, q *Question, plain string, vector lsa.Vector) {
	if len(q.aspects) == 0 {
		grade.Completeness, grade.Compatibility = math.NaN(), math.NaN()
		return
	}
	var matched, compatible float64
	for _, aspect := range q.aspects {
		cosine := bestCosine(vector, aspect.wordings)
		grade.Aspects = append(grade.Aspects, AspectMatch{ID: aspect.id, Cosine: cosine, IsMatched: cosine > g.threshold})
		if cosine > g.threshold {
			matched++
		}
	}
	acts, nearest := text.Clauses(plain), slices.Repeat([]float64{math.Inf(-1)}, len(q.aspects))
	for _, act := range acts {
		actVector, best := g.fold(act), math.Inf(-1)
		for i, aspect := range q.aspects {
			cosine := bestCosine(actVector, aspect.wordings)
			if best = max(best, cosine); grade.Aspects[i].IsMatched && cosine > nearest[i] {
				nearest[i], grade.Aspects[i].Passage = cosine, act
			}
		}
		if best > g.threshold {
			compatible++
		}
	}
	grade.Completeness, grade.Compatibility = matched/float64(len(q.aspects)), compatible/float64(max(len(acts), 1))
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

// nextHint prefers a hint for the first aspect missed that has one, then one for the whole question.
func (q *Question) nextHint(matches []AspectMatch) string {
	var missed []string
	for _, match := range matches {
		if !match.IsMatched {
			missed = append(missed, match.ID)
		}
	}
	if len(missed) == 0 {
		return ""
	}
	for _, id := range append(missed, "") {
		if i := slices.IndexFunc(q.hints, func(hint Item) bool { return hint.AspectID == id }); i >= 0 {
			return q.hints[i].Text
		}
	}
	return ""
}

// bestCosine is NaN when there is nothing to compare with.
func bestCosine(vector lsa.Vector, others []lsa.Vector) float64 {
	best := math.NaN()
	for i, other := range others {
		if cosine := vector.Cosine(other); i == 0 || cosine > best {
			best = cosine
		}
	}
	return best
}
