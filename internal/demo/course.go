package demo

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
)

const (
	itemsPerConcept = 10
	longItemMarks   = 4   // of every fifth item; the others are right or wrong
	itemSpread      = 0.4 // the deviation of items' difficulty about their concept's
)

// concepts are taught in this order, one a lesson. Difficulty is in logits.
var concepts = []struct {
	id, name   string
	difficulty float64
	buildsOn   bool // whether some of its items also need the concept before it
}{
	{"current", "Electric current", 0.2, false},
	{"series-circuits", "Series circuits", 0.4, true},
	{"resistance", "Resistance", -0.4, false},
	{"temperature", "Temperature", -0.8, false},
	{"speed", "Speed", -1.2, false},
	{"conduction", "Conduction of heat", 0, false},
	{"acceleration", "Acceleration", 0.1, false},
	{"balanced-forces", "Balanced forces", 0.4, false},
	{"density", "Density", 0.1, false},
	{"particles", "The particle model", -0.3, false},
	{"changes-of-state", "Changes of state", -0.1, true},
	{"energy-transfers", "Energy transfers", 0, false},
}

// lessonDay is the morning of a lesson: Mondays and Thursdays, with two weeks off at half term.
// The demo then moves the whole term, so that it ends today.
func lessonDay(lesson int) time.Time {
	week := lesson / 2
	if lesson >= len(concepts)/2 {
		week += 2
	}
	return time.Date(2026, time.September, 7+7*week+lesson%2*3, 9, 0, 0, 0, time.UTC)
}

func isInLastWeek(lesson int) bool { return lesson >= len(concepts)-2 }

type item struct {
	id         string
	concepts   []int
	difficulty float64
	marks      int
}

// newItems returns each concept's items, and the file that lists them.
func newItems(random *rand.Rand) ([][]item, string) {
	var file strings.Builder
	file.WriteString("item_id,concept_id,concept_name\n")
	items := make([][]item, len(concepts))
	for c, concept := range concepts {
		spread := itemSpread
		if isInLastWeek(c) {
			spread = lastWeekItemSpread
		}
		for n := range itemsPerConcept {
			it := item{
				fmt.Sprintf("%s-%02d", concept.id, n+1), []int{c}, concept.difficulty + spread*random.NormFloat64(), 1,
			}
			if n%5 == 4 {
				it.marks = longItemMarks
			}
			if concept.buildsOn && n%4 == 3 {
				it.concepts = append(it.concepts, c-1)
			}
			items[c] = append(items[c], it)
			for _, needed := range it.concepts {
				fmt.Fprintf(&file, "%s,%s,%s\n", it.id, concepts[needed].id, concepts[needed].name)
			}
		}
	}
	return items, file.String()
}
