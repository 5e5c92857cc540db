package tutor

import (
	"cmp"
	"slices"
	"strings"

	"tracebook/internal/text"
	"tracebook/models/grading"
	"tracebook/models/grading/review"
)

// aspect is one point of the ideal answer, and what is left to draw it out with.
type aspect struct {
	wordings    []string
	claim       review.Question // what a reply must not contradict
	cues        []string        // its hints, then its prompts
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

// aspectsOf returns the aspects that grading finds in a question's items, and the items that belong to none.
func (t *Tutor) aspectsOf(items []Item) (aspects []*aspect, general []Item) {
	var script []grading.Item
	for _, item := range items {
		script = append(script, grading.Item{Kind: item.Kind, Text: item.Text, AspectID: item.AspectID})
	}
	general = slices.Clone(items)
	for _, a := range t.grader.Aspects(script) {
		own := slices.DeleteFunc(slices.Clone(items), func(item Item) bool { return item.AspectID != a.ID })
		general = slices.DeleteFunc(general, func(item Item) bool { return item.AspectID == a.ID })
		aspects = append(aspects, &aspect{
			wordings: a.Wordings, claim: t.reader.Question(texts(items, "question", "aspect", "ideal", "good"), a.Wordings),
			cues: texts(own, "hint", "prompt"), elaboration: cmp.Or(paragraph(own, "elaboration"), a.Wordings[0]),
		})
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
