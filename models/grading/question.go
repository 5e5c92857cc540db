// Package grading scores written answers from the curriculum script and from people's ratings.
package grading

import (
	"slices"
	"strings"

	"tracebook/internal/text"
	"tracebook/models/grading/lsa"
)

// Item is one row of the curriculum script.
type Item struct {
	QuestionID, Kind, Text, AspectID string
}

// Question is a question's script items, folded into the space. Graders may share it.
type Question struct {
	asked      []string // as worded
	given      termSet  // the words that the question itself supplies
	aspects    []aspect
	good, bad  []lsa.Vector
	accepted   []string // the ideal and good answers, asTyped
	references []reference
	anyTerm    termSet // of the references
	anyPair    pairSet
	hints      []Item
}

// unknown stands for any question that the script lacks.
var unknown = &Question{}

type aspect struct {
	id, text string
	wordings []lsa.Vector
}

// Grader grades in one space. It serves one goroutine.
type Grader struct {
	space     *lsa.Space
	threshold float64
	tokenizer *text.Tokenizer
}

// NewGrader returns a grader for which a cosine above threshold is a match.
func NewGrader(space *lsa.Space, threshold float64) *Grader {
	return &Grader{space, threshold, text.NewTokenizer(space.Language)}
}

// Questions prepares a script, by question id.
func (g *Grader) Questions(script []Item) map[string]*Question {
	items := map[string][]Item{}
	for _, item := range script {
		items[item.QuestionID] = append(items[item.QuestionID], item)
	}
	questions := map[string]*Question{}
	for id, own := range items {
		questions[id] = g.question(g.byKind(own))
	}
	return questions
}

// byKind keeps, as plain text, the items that have a word.
func (g *Grader) byKind(items []Item) map[string][]Item {
	byKind := map[string][]Item{}
	for _, item := range items {
		if item.Text = text.Plain(item.Text); len(g.tokenizer.Terms(item.Text)) > 0 {
			byKind[item.Kind] = append(byKind[item.Kind], item)
		}
	}
	return byKind
}

func (g *Grader) question(byKind map[string][]Item) *Question {
	q := &Question{given: distinct(g.tokenizer.Terms(joined(byKind["question"]))), hints: slices.Concat(byKind["hint"], byKind["prompt"])}
	for _, item := range byKind["question"] {
		q.asked = append(q.asked, strings.Join(strings.Fields(item.Text), " "))
	}
	ideals, aspects := byKind["ideal"], byKind["aspect"]
	if len(ideals) == 0 && len(aspects) > 0 {
		ideals = []Item{{Text: joined(aspects)}}
	}
	good := slices.Concat(ideals, byKind["good"])
	for _, item := range good {
		terms := g.tokenizer.Terms(item.Text)
		q.good, q.accepted = append(q.good, g.space.Fold(terms)), append(q.accepted, asTyped(item.Text))
		q.references = append(q.references, newReference(g.space, terms, q.given))
		q.anyTerm, q.anyPair = append(q.anyTerm, terms...), append(q.anyPair, pairs(terms)...)
	}
	q.anyTerm, q.anyPair = distinct(q.anyTerm), slices.Sorted(slices.Values(q.anyPair))
	for _, item := range byKind["bad"] {
		q.bad = append(q.bad, g.fold(item.Text))
	}
	for _, a := range aspectsOf(byKind) {
		folded := aspect{id: a.ID, text: a.Wordings[0]}
		for _, wording := range a.Wordings {
			folded.wordings = append(folded.wordings, g.fold(wording))
		}
		q.aspects = append(q.aspects, folded)
	}
	return q
}

func (g *Grader) fold(plain string) lsa.Vector { return g.space.Fold(g.tokenizer.Terms(plain)) }

func joined(items []Item) string {
	var all strings.Builder
	for _, item := range items {
		all.WriteString(item.Text + "\n")
	}
	return all.String()
}
