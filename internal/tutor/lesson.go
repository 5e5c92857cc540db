package tutor

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tracebook/internal/text"
)

// aspect is one point of the ideal answer, and what is left to draw it out with.
type aspect struct {
	wordings    []string
	cues        []string // its hints, then its prompts
	elaboration string
	isMet       bool // by the student
	isTold      bool // by the tutor
}

func (a *aspect) isOpen() bool { return !a.isMet && !a.isTold }

// asked is a question that a student may ask, in its wordings, with its answer.
type asked struct{ wordings, answer []string }

// texts gives the plain texts of each kind in turn.
func texts(items []Item, kinds ...string) (found []string) {
	for _, kind := range kinds {
		for _, item := range items {
			if item.Kind == kind && text.Plain(item.Text) != "" {
				found = append(found, text.Plain(item.Text))
			}
		}
	}
	return found
}

func paragraph(items []Item, kind string) string { return strings.Join(texts(items, kind), "\n") }

// aspectsOf returns a question's aspects, and the items that belong to none. As in grading, a script
// without aspects has one for each sentence of its ideal answer, and those without an id are numbered.
func aspectsOf(items []Item) (aspects []*aspect, general []Item) {
	items = slices.Clone(items)
	if good := texts(items, "ideal", "good"); len(texts(items, "aspect")) == 0 && len(good) > 0 {
		for _, sentence := range text.Sentences(good[0]) {
			items = append(items, Item{Kind: "aspect", Text: sentence})
		}
	}
	byID := map[string][]Item{}
	var ids []string
	number := 0
	for _, item := range items {
		if item.Kind != "aspect" || text.Plain(item.Text) == "" {
			continue
		}
		for isTaken := item.AspectID == ""; isTaken; {
			number++
			id := strconv.Itoa(number)
			item.AspectID, isTaken = id, slices.ContainsFunc(items, func(other Item) bool { return other.Kind == "aspect" && other.AspectID == id })
		}
		if byID[item.AspectID] == nil {
			ids = append(ids, item.AspectID)
		}
		byID[item.AspectID] = append(byID[item.AspectID], item)
	}
	for _, item := range items {
		switch {
		case item.Kind == "aspect":
		case byID[item.AspectID] != nil:
			byID[item.AspectID] = append(byID[item.AspectID], item)
		default:
			general = append(general, item)
		}
	}
	for _, id := range ids {
		own := byID[id]
		wordings := texts(own, "aspect")
		aspects = append(aspects, &aspect{wordings: wordings, cues: texts(own, "hint", "prompt"), elaboration: cmp.Or(paragraph(own, "elaboration"), wordings[0])})
	}
	return aspects, general
}

// askedOf pairs each run of a student's questions with the answers that follow it under the same aspect id.
func askedOf(items []Item) (all []*asked) {
	latest := map[string]*asked{}
	for _, item := range items {
		pair := latest[item.AspectID]
		switch {
		case item.Kind == "student_question":
			if pair == nil || len(pair.answer) > 0 {
				pair = &asked{}
				latest[item.AspectID], all = pair, append(all, pair)
			}
			pair.wordings = append(pair.wordings, text.Plain(item.Text))
		case item.Kind == "student_answer" && pair != nil:
			pair.answer = append(pair.answer, text.Plain(item.Text))
		}
	}
	return slices.DeleteFunc(all, func(pair *asked) bool { return len(pair.answer) == 0 })
}
