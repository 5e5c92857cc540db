// Package grading scores written answers from the curriculum script and from people's ratings.
//
// A score starts from the script alone (baseline.go). Fit learns corrections to it from the ratings,
// first across questions (pooled.go) and then within each (regression.go), and Model.Predict applies them.
// Scores and ratings are shares of full marks.
//
// A service starts from Load; see docs/reference/go.md.
package grading

import (
	"html"
	"slices"
	"strconv"
	"strings"

	"tracebook/internal/text"
)

// Item is one row of the curriculum script.
type Item struct {
	QuestionID, Kind, Text, AspectID, Topic string
	MaxScore                                float64 // 0 if this row does not state it
}

// ByQuestion groups a script's items by question id.
func ByQuestion(script []Item) map[string][]Item {
	items := map[string][]Item{}
	for _, item := range script {
		items[item.QuestionID] = append(items[item.QuestionID], item)
	}
	return items
}

// Texts gives the plain texts of each kind in turn.
func Texts(items []Item, kinds ...string) (found []string) {
	for _, kind := range kinds {
		for _, item := range items {
			if item.Kind == kind && text.Plain(item.Text) != "" {
				found = append(found, text.Plain(item.Text))
			}
		}
	}
	return found
}

// inNotation gives items whose plain texts are the text.Notation of these.
func inNotation(items []Item) []Item {
	items = slices.Clone(items)
	for i := range items {
		items[i].Text = html.EscapeString(text.Notation(items[i].Text))
	}
	return items
}

// withWords leaves out the items that have no word, since nothing can be compared with them.
func withWords(items []Item) []Item {
	return slices.DeleteFunc(slices.Clone(items), func(item Item) bool { return !text.HasWords(text.Plain(item.Text), 1) })
}

// References are a question's right answers, as plain text. With no ideal answer, the aspects together are one.
func References(items []Item) []string {
	items = withWords(items)
	ideals, aspects := Texts(items, "ideal"), Texts(items, "aspect")
	if len(ideals) == 0 && len(aspects) > 0 {
		ideals = []string{strings.Join(aspects, "\n")}
	}
	return append(ideals, Texts(items, "good")...)
}

// Aspect is one point that a right answer makes.
type Aspect struct {
	ID       string
	Wordings []string // plain, and at least one
}

// Aspects takes a question's aspect rows that share an id as wordings of one aspect, and numbers those with none.
// With no such rows, each sentence of the first reference is an aspect.
func Aspects(items []Item) (aspects []Aspect) {
	rows := slices.DeleteFunc(withWords(items), func(item Item) bool { return item.Kind != "aspect" })
	if references := References(items); len(rows) == 0 && len(references) > 0 {
		for i, sentence := range text.Sentences(references[0]) {
			aspects = append(aspects, Aspect{strconv.Itoa(i + 1), []string{sentence}})
		}
	}
	number := 0
	for _, row := range rows {
		id := row.AspectID
		for isTaken := id == ""; isTaken; {
			number++
			id = strconv.Itoa(number)
			isTaken = slices.ContainsFunc(rows, func(other Item) bool { return other.AspectID == id })
		}
		i := slices.IndexFunc(aspects, func(a Aspect) bool { return a.ID == id })
		if i < 0 {
			i, aspects = len(aspects), append(aspects, Aspect{ID: id})
		}
		aspects[i].Wordings = append(aspects[i].Wordings, text.Plain(row.Text))
	}
	return aspects
}
