package tutor

import (
	"tracebook/internal/text"
	"tracebook/models/grading/lsa"
)

// target is something that a student may say, in several wordings.
type target struct {
	known   []string // the wordings that the space has most of
	vectors []lsa.Vector
	unknown []text.Set[string] // the terms of the others
}

func (t *Tutor) newTarget(wordings []string) (made target) {
	for _, wording := range wordings {
		if terms := t.terms(wording); t.share(terms, t.grader.Has) > 0.5 {
			made.known = append(made.known, wording)
		} else if len(terms) > 0 {
			made.unknown = append(made.unknown, terms)
		}
	}
	made.vectors = t.grader.Vectors(made.known...)
	return made
}

// similarities says how near a text comes to each target: by the paper's cosine or, where the space is too
// small to know a wording, by the share of its words.
func (t *Tutor) similarities(said string, targets ...target) []float64 {
	found, vector, terms := make([]float64, len(targets)), t.grader.Vectors(said)[0], t.terms(said)
	for i, target := range targets {
		if len(target.vectors) > 0 {
			found[i] = vector.BestCosine(target.vectors)
		}
		for _, wording := range target.unknown {
			found[i] = max(found[i], t.share(wording, terms.Has))
		}
	}
	return found
}

// share is the part of the terms' weight that passes a test.
func (t *Tutor) share(terms []string, passes func(string) bool) float64 {
	var part, whole float64
	for _, term := range terms {
		if whole += t.grader.Weight(term); passes(term) {
			part += t.grader.Weight(term)
		}
	}
	if whole == 0 {
		return 0
	}
	return part / whole
}

func (t *Tutor) terms(plain string) text.Set[string] { return text.NewSet(t.grader.Terms(plain)) }
