package grading

import (
	"math"
	"slices"
	"strings"

	"tracebook/internal/text"
	"tracebook/models/grading/lsa"
)

const (
	offTopicBelow = 0.1  // goodness, badness and the match
	misspeltAbove = 0.5  // the recall at which unknown words are the reference's, misspelt
	orderWeight   = 0.25 // the share of a match that the order of words decides
	supportWeight = 0.75 // how far a match is lifted toward a greater support
)

// reading is what the predicted score sees of one answer.
type reading struct {
	question *Question
	grade    *Grade
	text     string // without the question pasted back, or a word said again straight away
	sequence []string
	terms    termSet
	pairs    pairSet
	vector   lsa.Vector
	known    float64 // the share of the terms that the space or a reference has
	fault    string  // the flag that the text itself earns, if any

	nearest        *reference // nil if the question has none
	cosine, recall float64    // with the nearest
	disorder       float64    // the share of word pairs that it and the nearest could have in common, and lack
	support        float64    // from the question's best other answers
	centrality     float64    // among the question's answers
	traits         []float64  // of content if there is a reference, else of form
	scaled         []float32  // the traits, beside the peers'
}

func (g *Grader) read(q *Question, answer Answer) reading {
	plain, grade := text.Plain(answer.Text), Grade{}
	if !answer.IsGraded {
		grade = g.measure(q, plain)
	}
	r := reading{question: q, grade: &grade, text: strings.Join(strings.Fields(plain), " ")}
	isPasted := false
	if all := distinct(g.tokenizer.Terms(plain)); !q.isReference(all) {
		isPasted = slices.Equal(all, q.given)
		for _, asked := range q.asked {
			if len(q.given) > 1 { // a lone word is a title, which answers may use
				r.text = strings.Replace(r.text, asked, "", 1)
			}
		}
	}
	r.text = strings.Join(slices.Compact(strings.Fields(r.text)), " ")
	r.sequence = slices.Compact(g.tokenizer.Terms(r.text))
	r.terms, r.pairs = distinct(r.sequence), pairs(r.sequence)
	r.vector = g.space.Fold(r.terms)
	for _, term := range r.terms {
		if _, inSpace := g.space.Weight(term); inSpace || slices.ContainsFunc(q.references, func(ref reference) bool { return ref.terms.has(term) }) {
			r.known++
		}
	}
	r.known /= float64(max(len(r.terms), 1))
	for i, ref := range q.references {
		if cosine, recall := ref.compare(g.space, r.terms, r.vector); i == 0 || cosine+recall > r.cosine+r.recall {
			r.nearest, r.cosine, r.recall = &q.references[i], cosine, recall
		}
	}
	if r.nearest != nil && min(len(r.pairs), len(r.nearest.pairs)) > 0 {
		r.disorder = 1 - r.pairs.shared(r.nearest.pairs)/float64(min(len(r.pairs), len(r.nearest.pairs)))
	}
	switch {
	case plain == "":
		r.fault = Blank
	case isPasted && len(q.given) > 0:
		r.fault = RepeatsQuestion
	case r.known == 0 && r.recall < misspeltAbove:
		r.fault = NoKnownTerms
	case r.nearest == nil:
	case r.recall == 0 && len(r.terms.without(q.given)) == 0:
		r.fault = RepeatsQuestion
	case r.match() < offTopicBelow && grade.Goodness < offTopicBelow && (len(q.bad) == 0 || grade.Badness < offTopicBelow):
		r.fault = OffTopic
	}
	return r
}

func (q *Question) isReference(terms termSet) bool {
	return slices.ContainsFunc(q.references, func(r reference) bool { return slices.Equal(r.terms, terms) })
}

// isVoid is true of an answer that says nothing, and so gets the lowest score.
func (r *reading) isVoid() bool { return r.fault != "" && r.fault != OffTopic }

// match is how near the answer is to a reference, in meaning and in spelling.
func (r *reading) match() float64 { return (r.cosine + r.recall) / 2 }

// fromScript is the estimate that needs no rating. It is NaN if the question has no reference.
func (r *reading) fromScript() estimate {
	if r.nearest == nil {
		return estimate{math.NaN(), math.NaN()}
	}
	match := r.match() * (1 - orderWeight*r.disorder)
	// A right answer in the student's own words shares only part of the reference; the root lifts it.
	share := math.Sqrt(match + supportWeight*max(r.support-match, 0))
	// Least sure are a middling score, measures that disagree, and words that nothing knows.
	return estimate{share, min(0.1+share*(1-share)+0.1*math.Abs(r.cosine-r.recall)+0.2*(1-r.known), 1)}
}
