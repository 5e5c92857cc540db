package tutor

import (
	"cmp"
	"slices"
	"strings"

	"tracebook/internal/text"
	"tracebook/models/grading"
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

// studentQuestion is one that a student may ask, with its answer.
type studentQuestion struct{ subjects, answer []string } // a subject is a wording without its frame

func paragraph(items []Item, kind string) string {
	return strings.Join(grading.Texts(items, kind), "\n")
}

// aspectsOf returns the aspects that grading finds in a question's items, and the items that belong to none.
func aspectsOf(items []Item) (aspects []*aspect, general []Item) {
	general = slices.Clone(items)
	for _, a := range grading.Aspects(items) {
		own := slices.DeleteFunc(slices.Clone(items), func(item Item) bool { return item.AspectID != a.ID })
		general = slices.DeleteFunc(general, func(item Item) bool { return item.AspectID == a.ID })
		aspects = append(aspects, &aspect{
			wordings: a.Wordings,
			cues:     grading.Texts(own, "hint", "prompt"), elaboration: cmp.Or(paragraph(own, "elaboration"), a.Wordings[0]),
		})
	}
	return aspects, general
}

// studentQuestionsOf pairs each run of a student's questions with the answers that follow it under the same aspect id.
func studentQuestionsOf(items []Item) (all []*studentQuestion) {
	latest := map[string]*studentQuestion{}
	for _, item := range items {
		pair := latest[item.AspectID]
		switch {
		case item.Kind == "student_question":
			if pair == nil || len(pair.answer) > 0 {
				pair = &studentQuestion{}
				latest[item.AspectID], all = pair, append(all, pair)
			}
			pair.subjects = append(pair.subjects, frame.ReplaceAllString(text.Plain(item.Text), ""))
		case item.Kind == "student_answer" && pair != nil:
			pair.answer = append(pair.answer, text.Plain(item.Text))
		}
	}
	return slices.DeleteFunc(all, func(pair *studentQuestion) bool { return len(pair.answer) == 0 })
}
