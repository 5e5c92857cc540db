package grading

import (
	"math"
	"slices"

	"tracebook/internal/text"
)

// Measures holds the cosines behind the paper's measures of one answer. None depends on a threshold.
type Measures struct {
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

// IsMatched is the paper's test of whether the answer covers the aspect.
func (a AspectCosine) IsMatched(threshold float64) bool { return a.Cosine > threshold }

// Measure compares an answer, already passed through text.Plain, with q's part of the script.
func (g Grader) Measure(q *Question, plain string) Measures {
	whole := g.Fold(g.Terms(plain))
	m := Measures{Goodness: whole.BestCosine(q.good), Badness: whole.BestCosine(q.bad)}
	if len(q.aspects) == 0 {
		return m
	}
	m.Aspects = make([]AspectCosine, len(q.aspects))
	for i, aspect := range q.aspects {
		m.Aspects[i] = AspectCosine{ID: aspect.ID, Text: aspect.Wordings[0], Cosine: whole.BestCosine(q.aspectVectors[i])}
	}
	nearest := slices.Repeat([]float64{math.Inf(-1)}, len(q.aspects))
	for _, act := range text.Clauses(plain) {
		vector, best := whole, math.Inf(-1)
		if act != plain {
			vector = g.Fold(g.Terms(act))
		}
		for i, wordings := range q.aspectVectors {
			cosine := vector.BestCosine(wordings)
			if best = max(best, cosine); cosine > nearest[i] {
				nearest[i], m.Aspects[i].Passage = cosine, act
			}
		}
		m.Acts = append(m.Acts, best)
	}
	return m
}

// Completeness is the share of the aspects that the answer matches, or NaN if there are none.
func (m Measures) Completeness(threshold float64) (matched float64) {
	for _, aspect := range m.Aspects {
		matched += indicator(aspect.IsMatched(threshold))
	}
	return matched / float64(len(m.Aspects))
}

// Compatibility is the share of the answer's speech acts that match an aspect, or NaN if there are no aspects.
func (m Measures) Compatibility(threshold float64) (matching float64) {
	if len(m.Aspects) == 0 {
		return math.NaN()
	}
	for _, cosine := range m.Acts {
		matching += indicator(cosine > threshold)
	}
	return matching / float64(max(len(m.Acts), 1))
}
