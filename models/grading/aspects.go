package grading

import (
	"slices"
	"strconv"

	"tracebook/internal/text"
)

// Aspect is one point that a right answer makes.
type Aspect struct {
	ID       string
	Wordings []string // plain, and at least one
}

// Aspects returns the aspects of one question's items, as they are graded.
func (g *Grader) Aspects(items []Item) []Aspect { return aspectsOf(g.byKind(items)) }

// aspectsOf takes rows that share an id as wordings of one aspect, and numbers those with none.
// With no such rows, each sentence of the first right answer is an aspect.
func aspectsOf(byKind map[string][]Item) []Aspect {
	items := byKind["aspect"]
	if right := slices.Concat(byKind["ideal"], byKind["good"]); len(items) == 0 && len(right) > 0 {
		for _, sentence := range text.Sentences(right[0].Text) {
			items = append(items, Item{Text: sentence})
		}
	}
	var aspects []Aspect
	number := 0
	for _, item := range items {
		id := item.AspectID
		for taken := id == ""; taken; {
			number++
			id = strconv.Itoa(number)
			taken = slices.ContainsFunc(items, func(other Item) bool { return other.AspectID == id })
		}
		i := slices.IndexFunc(aspects, func(a Aspect) bool { return a.ID == id })
		if i < 0 {
			i, aspects = len(aspects), append(aspects, Aspect{ID: id})
		}
		aspects[i].Wordings = append(aspects[i].Wordings, item.Text)
	}
	return aspects
}
