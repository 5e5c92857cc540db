// Package tutor holds a curriculum script's dialogue with a student, by the measures of AutoTutor.
package tutor

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Course is all that a tutor needs of a project.
type Course struct {
	Script []Item
	Model  []byte // the grading model, as it is stored
}

// Item is one row of the curriculum script.
type Item struct {
	QuestionID, Kind, Text, AspectID, Topic string
}

// Choose returns the items of each question that can be asked, in the script's order. An id or a
// topic that is not empty narrows the choice.
func (c Course) Choose(id, topic string) ([][]Item, error) {
	var questions [][]Item
	places := map[string]int{}
	for _, item := range c.Script {
		if _, isKnown := places[item.QuestionID]; !isKnown {
			places[item.QuestionID], questions = len(questions), append(questions, nil)
		}
		questions[places[item.QuestionID]] = append(questions[places[item.QuestionID]], item)
	}
	questions = slices.DeleteFunc(questions, func(items []Item) bool { return len(texts(items, "question")) == 0 })
	questions, err := narrow(questions, "topic", topic, strings.EqualFold, func(items []Item) (topic string) {
		for _, item := range items {
			topic = cmp.Or(topic, item.Topic)
		}
		return topic
	})
	if err != nil {
		return nil, err
	}
	return narrow(questions, "id", id, func(a, b string) bool { return a == b }, func(items []Item) string { return items[0].QuestionID })
}

func narrow(questions [][]Item, what, wanted string, equal func(a, b string) bool, of func([]Item) string) ([][]Item, error) {
	const mostNamed = 20
	if wanted == "" {
		return questions, nil
	}
	var chosen [][]Item
	var others []string
	for _, items := range questions {
		switch value := of(items); {
		case equal(value, strings.TrimSpace(wanted)):
			chosen = append(chosen, items)
		case value != "" && len(others) < mostNamed && !slices.Contains(others, value):
			others = append(others, value)
		}
	}
	if len(chosen) == 0 {
		return nil, fmt.Errorf("no question to choose from has the %s %q; the choices include: %s", what, wanted, cmp.Or(strings.Join(others, ", "), "none"))
	}
	return chosen, nil
}
