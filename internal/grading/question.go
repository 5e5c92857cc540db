// Package grading scores written answers from the curriculum script and from people's ratings.
package grading

import (
	"slices"
	"strconv"
	"strings"

	"tracebook/internal/lsa"
	"tracebook/internal/text"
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
	references []reference
	hints      []Item
}

// unknown stands for any question that the script lacks.
var unknown = &Question{}

type aspect struct {
	id       string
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
	items := map[string]map[string][]Item{}
	for _, item := range script {
		if items[item.QuestionID] == nil {
			items[item.QuestionID] = map[string][]Item{}
		}
		if item.Text = text.Plain(item.Text); len(g.tokenizer.Terms(item.Text)) > 0 {
			items[item.QuestionID][item.Kind] = append(items[item.QuestionID][item.Kind], item)
		}
	}
	questions := map[string]*Question{}
	for id, byKind := range items {
		questions[id] = g.question(byKind)
	}
	return questions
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
		q.good = append(q.good, g.space.Fold(terms))
		q.references = append(q.references, newReference(g.space, terms, q.given))
	}
	for _, item := range byKind["bad"] {
		q.bad = append(q.bad, g.fold(item.Text))
	}
	if len(aspects) == 0 && len(good) > 0 {
		for _, sentence := range text.Sentences(good[0].Text) {
			aspects = append(aspects, Item{Text: sentence})
		}
	}
	q.aspects = g.aspects(aspects)
	return q
}

// aspects takes rows that share an id as wordings of one aspect, and numbers those with none.
func (g *Grader) aspects(items []Item) []aspect {
	var aspects []aspect
	number := 0
	for _, item := range items {
		id := item.AspectID
		for taken := id == ""; taken; {
			number++
			id = strconv.Itoa(number)
			taken = slices.ContainsFunc(items, func(other Item) bool { return other.AspectID == id })
		}
		i := slices.IndexFunc(aspects, func(a aspect) bool { return a.id == id })
		if i < 0 {
			i, aspects = len(aspects), append(aspects, aspect{id: id})
		}
		aspects[i].wordings = append(aspects[i].wordings, g.fold(item.Text))
	}
	return aspects
}

func (g *Grader) fold(plain string) lsa.Vector { return g.space.Fold(g.tokenizer.Terms(plain)) }

func joined(items []Item) string {
	var all strings.Builder
	for _, item := range items {
		all.WriteString(item.Text + "\n")
	}
	return all.String()
}
