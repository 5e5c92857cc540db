package tutor

import (
	"slices"
	"strconv"
	"strings"

	"tracebook/internal/text"
	"tracebook/models/grading"
	"tracebook/models/grading/lsa"
	"tracebook/models/grading/review"
)

// Tutor listens in one semantic space. It serves one goroutine.
type Tutor struct {
	space     *lsa.Space
	threshold float64
	grader    *grading.Grader
	tokenizer *text.Tokenizer
	reader    *review.Reader
}

// New returns a tutor for whom a cosine above threshold is a match.
func New(space *lsa.Space, threshold float64) *Tutor {
	return &Tutor{space, threshold, grading.NewGrader(space, threshold), text.NewTokenizer(space.Language), review.NewReader(space.Language, review.Grammar{})}
}

// targets are the things that the tutor listens for, each in several wordings.
type targets struct {
	question *grading.Question // in which each target is an aspect, whose id is # and its place
	unknown  [][][]string      // of each target, the terms of the wordings that the space hardly knows
}

// listenFor prepares targets, beside the good and bad answers among others.
func (t *Tutor) listenFor(wordings [][]string, others []Item) targets {
	listened := targets{unknown: make([][][]string, len(wordings))}
	var script []grading.Item
	for _, item := range others {
		if item.Kind != "aspect" {
			script = append(script, grading.Item{Kind: item.Kind, Text: item.Text})
		}
	}
	for i := range wordings {
		for _, wording := range wordings[i] {
			terms := t.terms(wording)
			if t.share(terms, func(term string) bool { _, isKnown := t.space.Weight(term); return isKnown }) > 0.5 {
				script = append(script, grading.Item{Kind: "aspect", Text: wording, AspectID: "#" + strconv.Itoa(i)})
			} else if len(terms) > 0 {
				listened.unknown[i] = append(listened.unknown[i], terms)
			}
		}
	}
	if listened.question = t.grader.Questions(script)[""]; listened.question == nil {
		listened.question = &grading.Question{}
	}
	return listened
}

// hear says how near a text comes to each target: by the paper's cosine or, where the space is too
// small to know a wording, by the share of its words.
func (t *Tutor) hear(listened targets, said string) (nearness []float64, measures grading.Measures) {
	nearness, measures = make([]float64, len(listened.unknown)), t.grader.Measure(listened.question, said)
	for _, aspect := range measures.Aspects {
		if place, isTarget := strings.CutPrefix(aspect.ID, "#"); isTarget {
			i, _ := strconv.Atoi(place)
			nearness[i] = aspect.Cosine
		}
	}
	for i, wordings := range listened.unknown {
		for _, terms := range wordings {
			nearness[i] = max(nearness[i], t.share(terms, func(term string) bool { return slices.Contains(measures.Terms, term) }))
		}
	}
	return nearness, measures
}

// share is the part of the terms' weight that passes a test.
func (t *Tutor) share(terms []string, passes func(string) bool) float64 {
	var part, whole float64
	for _, term := range terms {
		weight, _ := t.space.Weight(term)
		if whole += float64(weight); passes(term) {
			part += float64(weight)
		}
	}
	if whole == 0 {
		return 0
	}
	return part / whole
}

// terms is sorted, and has each term once.
func (t *Tutor) terms(plain string) []string {
	return slices.Compact(slices.Sorted(slices.Values(t.tokenizer.Terms(plain))))
}
