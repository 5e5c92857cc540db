package grading

import (
	"math"
	"slices"

	"tracebook/internal/text"
	"tracebook/models/grading/lsa"
)

// Measures holds the cosines behind the paper's measures of one answer. None depends on a threshold.
type Measures struct {
	Terms             []string
	Vector            lsa.Vector
	Goodness, Badness float64 // NaN where the script has no such answer
	Aspects           []AspectCosine
	Acts              []float64 // each speech act's cosine with its nearest aspect
}

// AspectCosine says how near an answer came to one aspect.
type AspectCosine struct {
	ID      string
	Text    string // its first wording
	Cosine  float64
	Passage string // the nearest speech act
}

// AspectMatch is an aspect's cosine held against a threshold. It has a passage only if it is matched.
type AspectMatch struct {
	AspectCosine
	IsMatched bool
}

// Measure compares an answer, already passed through text.Plain, with q's part of the script.
func (g *Grader) Measure(q *Question, plain string) Measures {
	m := Measures{Terms: g.tokenizer.Terms(plain)}
	m.Vector = g.space.Fold(m.Terms)
	m.Goodness, m.Badness = bestCosine(m.Vector, q.good), bestCosine(m.Vector, q.bad)
	if len(q.aspects) == 0 {
		return m
	}
	for _, aspect := range q.aspects {
		m.Aspects = append(m.Aspects, AspectCosine{ID: aspect.id, Text: aspect.text, Cosine: bestCosine(m.Vector, aspect.wordings)})
	}
	nearest := slices.Repeat([]float64{math.Inf(-1)}, len(q.aspects))
	for _, act := range text.Clauses(plain) {
		vector, best := m.Vector, math.Inf(-1)
		if act != plain {
			vector = g.fold(act)
		}
		for i, aspect := range q.aspects {
			cosine := bestCosine(vector, aspect.wordings)
			if best = max(best, cosine); cosine > nearest[i] {
				nearest[i], m.Aspects[i].Passage = cosine, act
			}
		}
		m.Acts = append(m.Acts, best)
	}
	return m
}

// Completeness is the share of the aspects that the answer matches, or NaN if there are none.
func (m Measures) Completeness(threshold float64) float64 {
	var matched float64
	for _, aspect := range m.Aspects {
		if aspect.Cosine > threshold {
			matched++
		}
	}
	return matched / float64(len(m.Aspects))
}

// Compatibility is the share of the answer's speech acts that match an aspect, or NaN if there are no aspects.
func (m Measures) Compatibility(threshold float64) float64 {
	if len(m.Aspects) == 0 {
		return math.NaN()
	}
	var matching float64
	for _, cosine := range m.Acts {
		if cosine > threshold {
			matching++
		}
	}
	return matching / float64(max(len(m.Acts), 1))
}

// Matches says which aspects the answer matches.
func (m Measures) Matches(threshold float64) []AspectMatch {
	var matches []AspectMatch
	for _, aspect := range m.Aspects {
		isMatched := aspect.Cosine > threshold
		if !isMatched {
			aspect.Passage = ""
		}
		matches = append(matches, AspectMatch{aspect, isMatched})
	}
	return matches
}

// NextHint prefers a hint for the first aspect missed that has one, then one for the whole question.
func (q *Question) NextHint(matches []AspectMatch) string {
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
