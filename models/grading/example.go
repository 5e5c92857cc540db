package grading

import (
	"math"
	"slices"
	"strings"

	"tracebook/internal/text"
	"tracebook/models/grading/lsa"
)

const (
	misspeltAbove = 0.5  // the recall at which unknown words are the reference's, misspelt
	orderWeight   = 0.25 // the share of a match that the order of words decides
	supportWeight = 0.75 // how far a match is lifted toward a greater support
)

// example is an answer as the model sees it. It is filled in steps, each only where it is needed.
type example struct {
	// From tokenize.
	question *Question
	text     string // without the question pasted back, or a word said again straight away
	sequence []string
	terms    termSet
	voidFlag string // set if the answer says nothing

	// From compare.
	pairs          text.Set[uint64]
	vector         lsa.Vector
	known          float64    // the share of the terms that the space or a reference has
	nearest        *reference // nil if the question has none
	cosine, recall float64    // with the nearest
	disorder       float64    // the share of word pairs that it and the nearest could have in common, and lack

	support, centrality float64 // from peers.describe
	features            []float64
}

func (g Grader) tokenize(q *Question, written string) example {
	plain := singleSpaced(text.Plain(written))
	e := example{question: q, text: plain, sequence: slices.Compact(g.Terms(plain))}
	e.terms = text.NewSet(e.sequence)
	if !slices.ContainsFunc(q.references, func(r reference) bool { return slices.Equal(r.terms, e.terms) }) {
		if len(q.terms) > 0 && slices.Equal(e.terms, q.terms) {
			e.voidFlag = RepeatsQuestion
		}
		for _, wording := range q.wordings {
			if len(q.terms) > 1 { // a lone word is a title, which answers may use
				e.text = strings.Replace(e.text, wording, "", 1)
			}
		}
	}
	if e.text = strings.Join(slices.Compact(strings.Fields(e.text)), " "); e.text != plain {
		e.sequence = slices.Compact(g.Terms(e.text))
		e.terms = text.NewSet(e.sequence)
	}
	if plain == "" {
		e.voidFlag = Blank
	}
	return e
}

// compare sets an answer beside the script.
func (g Grader) compare(e *example) {
	q := e.question
	e.pairs, e.vector = wordPairs(e.sequence), g.Fold(e.terms)
	for _, term := range e.terms {
		e.known += indicator(g.Has(term) || q.referenceTerms.Has(term))
	}
	e.known /= float64(max(len(e.terms), 1))
	for i := range q.references {
		if cosine, recall := g.similarity(&q.references[i], e); i == 0 || cosine+recall > e.cosine+e.recall {
			e.nearest, e.cosine, e.recall = &q.references[i], cosine, recall
		}
	}
	if e.nearest != nil && min(len(e.pairs), len(e.nearest.pairs)) > 0 {
		e.disorder = 1 - e.pairs.Count(e.nearest.pairs)/float64(min(len(e.pairs), len(e.nearest.pairs)))
	}
	switch {
	case e.voidFlag != "":
	case e.known == 0 && e.recall < misspeltAbove:
		e.voidFlag = NoKnownTerms
	case e.nearest != nil && e.recall == 0 && len(e.terms.Without(q.terms)) == 0:
		e.voidFlag = RepeatsQuestion
	}
}

// copiedReference is the text of the reference that the answer repeats word for word, if any.
func (e *example) copiedReference() string {
	own := normalized(e.text)
	if slices.ContainsFunc(e.question.references, func(r reference) bool { return r.text == own }) {
		return own
	}
	return ""
}

// match is how near the answer is to a reference, in meaning and in spelling.
func (e *example) match() float64 { return (e.cosine + e.recall) / 2 }

// baseline is the estimate that needs no rating. Its share is NaN if the question has no reference.
func (e *example) baseline() estimate {
	if e.nearest == nil {
		return estimate{math.NaN(), tolerableError}
	}
	match := e.match() * (1 - orderWeight*e.disorder)
	// A right answer in the student's own words shares only part of the reference; the root lifts it.
	share := math.Sqrt(match + supportWeight*max(e.support-match, 0))
	// Least sure are a middling score, measures that disagree, and words that nothing knows.
	return estimate{share, min(0.1+share*(1-share)+0.1*math.Abs(e.cosine-e.recall)+0.2*(1-e.known), 1)}
}
