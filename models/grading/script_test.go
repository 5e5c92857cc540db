package grading

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

// itemsOf reads rows of kind|aspect id|text, parted by semicolons.
func itemsOf(script string) (items []Item) {
	for row := range strings.SplitSeq(script, "; ") {
		cells := strings.Split(row, "|")
		items = append(items, Item{Kind: cells[0], AspectID: cells[1], Text: cells[2]})
	}
	return items
}

func TestReferencesAndAspects(t *testing.T) {
	for script, want := range map[string]string{
		"question||Why?; bad||No.":                 `[] []`,
		"ideal||<p> </p>; good||???":               `[] []`,
		"good||Up.; ideal||<b>Air</b> rises. Wet.": `["Air rises. Wet." "Up."] [{"1" ["Air rises."]} {"2" ["Wet."]}]`,
		"ideal||...; good||Up.":                    `["Up."] [{"1" ["Up."]}]`,
		"aspect||a; aspect|1|b; aspect|1|c":        `["a\nb\nc"] [{"2" ["a"]} {"1" ["b" "c"]}]`,
	} {
		if got := fmt.Sprintf("%q %q", References(itemsOf(script)), Aspects(itemsOf(script))); got != want {
			t.Errorf("%s: got %s, want %s", script, got, want)
		}
	}
}

func TestThePapersMeasuresAndTheNextHint(t *testing.T) {
	g := NewGrader(spaceOf(t, "sun warms sea air rises fast gulls eat fish"))
	q := g.Question(itemsOf("aspect|a|Sun warms sea.; aspect|b|Air rises fast.; bad||Gulls eat fish.; " +
		"prompt|a|The sun does what?; hint|a|Think of heat.; hint|a|Or light.; hint||Go on."))
	for answer, want := range map[string]struct {
		completeness, compatibility, goodness, badness float64
		hint                                           string
	}{
		"Sun warms sea. Air rises fast.": {1, 1, 1, 0, ""},
		"Sun warms sea. Gulls eat fish.": {0.5, 0.5, 0.5, math.Sqrt(0.5), "Go on."},
		"Air rises fast.":                {0.5, 1, math.Sqrt(0.5), 0, "Think of heat."},
		"":                               {0, 0, 0, 0, "Think of heat."},
	} {
		m, e := g.Measure(q, answer), g.tokenize(q, &Answer{Text: answer})
		g.compare(&e)
		hint := q.nextHint(g.explain(&e, answer, want.completeness))
		if m.Completeness(0.55) != want.completeness || m.Compatibility(0.55) != want.compatibility ||
			!(math.Abs(m.Goodness-want.goodness)+math.Abs(m.Badness-want.badness) < 1e-5) ||
			hint != want.hint {
			t.Errorf("%q has %+v, and the hint %q", answer, m, hint)
		}
	}
	m := g.Measure(g.Question(nil), "Air rises.")
	if got := fmt.Sprint(m.Completeness(0.55), m.Compatibility(0.55), m.Goodness, m.Badness); got != "NaN NaN NaN NaN" {
		t.Errorf("with no script, the measures are %s", got)
	}
}
