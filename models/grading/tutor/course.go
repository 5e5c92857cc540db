// Package tutor holds a curriculum script's dialogue with a student, as AutoTutor did.
package tutor

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tracebook/models/grading"
)

// Item is one row of the curriculum script.
type Item = grading.Item

// Course is all that a tutor needs of a project.
type Course struct {
	Script []Item
	Model  []byte // the semantic space, as it is stored
}

// Choose returns the items of each question that can be asked, in the script's order. An id or a
// topic that is not empty narrows the choice.
func (c Course) Choose(id, topic string) (questions [][]Item, err error) {
	byID := grading.ByQuestion(c.Script)
	for _, item := range c.Script {
		if items := byID[item.QuestionID]; len(grading.Texts(items, "question")) > 0 {
			questions = append(questions, items)
		}
		delete(byID, item.QuestionID)
	}
	if questions, err = narrow(questions, "topic", topic, func(item Item) string { return item.Topic }); err != nil {
		return nil, err
	}
	return narrow(questions, "id", id, func(item Item) string { return item.QuestionID })
}

// narrow goes by the first value that a question's items have in a field. A topic's case does not count.
func narrow(questions [][]Item, name, wanted string, field func(Item) string) (chosen [][]Item, err error) {
	const mostNamed = 20
	if wanted == "" {
		return questions, nil
	}
	var others []string
	for _, items := range questions {
		value := field(items[max(slices.IndexFunc(items, func(item Item) bool { return field(item) != "" }), 0)])
		if bare := strings.TrimSpace(wanted); value == bare || name == "topic" && strings.EqualFold(value, bare) {
			chosen = append(chosen, items)
		} else if value != "" && len(others) < mostNamed && !slices.Contains(others, value) {
			others = append(others, value)
		}
	}
	if len(chosen) == 0 {
		choices := cmp.Or(strings.Join(others, ", "), "none")
		err = fmt.Errorf("no question to choose from has the %s %q; the choices include: %s", name, wanted, choices)
	}
	return chosen, err
}
