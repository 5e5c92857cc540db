package tutor

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tracebook/internal/numeric/parallel"
	"tracebook/internal/numeric/svd"
	"tracebook/internal/text"
	"tracebook/models/grading/lsa"
)

const circuit = `information||Bulbs need current.
question||Why do both bulbs go out?
aspect|a|The series loop has one single path.
hint|a|How many routes are there?
prompt|a|The series loop has how many?
elaboration|a|There is just one way round.
aspect|b|Removing glass leaves an open gap, stopping every charge moving.
hint|b|What is left behind?
bad||The battery goes flat.
student_question||What is current?
student_question||What does amperage mean?
student_answer||A flow of charge.
student_question||What is a battery?
student_answer||A store of energy.
summary||A gap stops it all.`

func itemsOf(script string) (items []Item) {
	for line := range strings.SplitSeq(script, "\n") {
		cells := strings.Split(line, "|")
		items = append(items, Item{QuestionID: "q", Kind: cells[0], AspectID: cells[1], Text: cells[2]})
	}
	return items
}

// knowing returns a tutor in whose space each of the words has a dimension of its own.
func knowing(t testing.TB, words string) *Tutor {
	corpus := lsa.Corpus{Language: "english", Terms: text.NewSet(text.NewTokenizer("english").Terms(words))}
	var cells svd.Cells
	for i := range corpus.Terms {
		corpus.Weights = append(corpus.Weights, 1)
		cells = svd.Cells{Rows: append(cells.Rows, int32(i)), Cols: append(cells.Cols, int32(i)), Values: corpus.Weights}
	}
	corpus.Matrix = svd.NewSparse(len(corpus.Terms), len(corpus.Terms), cells)
	pool := parallel.NewPool(1)
	defer pool.Close()
	space, _, err := lsa.Build(t.Context(), pool, corpus, len(corpus.Terms))
	if err != nil {
		t.Fatal(err)
	}
	return New(space, 0.55, nil)
}

func TestDialogue(t *testing.T) {
	const (
		question = "Why do both bulbs go out?"
		hintA    = "How many routes are there?"
		promptA  = "The series loop has how many?"
		hintB    = "What is left behind?"
		aspectA  = "The series loop has one single path."
		aspectB  = "Removing glass leaves an open gap, stopping every charge moving."
		summary  = "To sum up: A gap stops it all."
		ideal    = "question||Why?\nideal||Metal conducts heat. Wood insulates well."
	)
	made := func(points int) string { return fmt.Sprintf("You made %d of the 2 points yourself.", points) }
	type turns [][]string // a reply, then what the tutor says to it
	for name, c := range map[string]struct {
		script string
		turns  turns
		isOver bool
	}{
		"a whole answer": {circuit, turns{{aspectA + " " + aspectB, sayComplete, summary, made(2)}}, true},
		"hint, prompt, elaboration": {circuit, turns{
			{"I don’t know.", sayUnsure, hintA}, {"bananas", sayNeutral, promptA},
			{"hint", sayUnsure, "There is just one way round.", hintB}, {"idk", sayUnsure, aspectB, summary, made(0)},
		}, true},
		"a met aspect gets no hint": {circuit,
			turns{{aspectA, sayProgress, hintB}, {aspectA, sayNoNews, aspectB, summary, made(1)}}, true},
		"turns add up": {circuit, turns{{"open gap", sayNoNews, hintA},
			{aspectA, sayProgress, hintB}, {"stopping every charge moving", sayComplete, summary, made(2)}}, true},
		"half is not enough": {circuit,
			turns{{aspectA, sayProgress, hintB}, {"stopping charge", sayNoNews, aspectB, summary, made(1)}}, true},
		"a word completes a prompt": {circuit,
			turns{{"?", sayUnsure, hintA}, {"?", sayUnsure, promptA}, {"one?", sayProgress, hintB}}, false},
		"a bad answer": {circuit, turns{{"the battery is flat", sayWrong, hintA}}, false},
		"copying earns nothing": {circuit, turns{
			{question, sayEcho, question}, {"?", sayUnsure, hintA}, {"?", sayUnsure, promptA}, {promptA, sayEcho, promptA},
		}, false},
		"questions cost no hint": {circuit, turns{
			{"what is amperage", "A flow of charge.", question}, {"Battery?", "A store of energy.", question},
			{"What is voltage?", sayNoAnswer, question}, {" ", Instructions},
			{strings.Repeat("gap ", 9999), sayTooLong}, {"no idea", sayUnsure, hintA},
		}, false},
		"skip": {circuit, turns{{"Skip."}}, true},
		"only an ideal answer": {ideal, turns{
			{"metal conducts heat", sayProgress, sayPump}, {"dunno", sayUnsure, "Wood insulates well.", made(1)},
		}, true},
		"another right answer": {ideal + "\ngood||Steel drains warmth.", turns{
			{"steel drains warmth", sayComplete, "To sum up: Metal conducts heat. Wood insulates well.", made(2)},
		}, true},
		"a hint for the whole question": {ideal + "\nhint||Touch them.", turns{{"help", sayUnsure, "Touch them."}}, false},
		"an answer that is a command": {"question||Which call?\nideal||exit",
			turns{{"exit", sayComplete, "To sum up: exit"}}, true},
		"nothing to compare with": {"question||How was it?", turns{{"fine", sayThanks}}, true},
	} {
		spaces := []string{c.script}
		if c.script != circuit {
			spaces = append(spaces, "unrelated words") // as in a project too small to learn from
		}
		for _, words := range spaces {
			t.Run(name, func(t *testing.T) {
				d, _ := knowing(t, words).Begin(itemsOf(c.script))
				for _, turn := range c.turns {
					if got := d.Reply(turn[0]); !slices.Equal(got, turn[1:]) {
						t.Fatalf("to %.60q\n got %q\nwant %q", turn[0], got, turn[1:])
					}
				}
				if d.IsOver != c.isOver || d.HasQuit {
					t.Errorf("IsOver = %v, HasQuit = %v", d.IsOver, d.HasQuit)
				}
			})
		}
	}
}

// BenchmarkReply times the last of three replies of 1,000 words each, the slowest kind.
func BenchmarkReply(b *testing.B) {
	var reply strings.Builder
	for i := range 200 {
		fmt.Fprintf(&reply, "Word%d and so on again. ", i)
	}
	tutor := knowing(b, circuit+reply.String())
	for b.Loop() {
		b.StopTimer()
		d, _ := tutor.Begin(itemsOf(circuit))
		d.Reply(reply.String())
		d.Reply(reply.String())
		b.StartTimer()
		d.Reply(reply.String())
	}
}

func TestANegationOrAWrongNumberMeetsNoAspect(t *testing.T) {
	const ideal = "The bulb is connected to the battery. It gets 1.5 V from one cell."
	for reply, want := range map[string]string{
		"The bulb is connected to the battery, I think. It gets 1.5 V from one cell.": sayComplete,
		"The bulb isn't connected to the battery. It gets 1.5 V from one cell.":       sayProgress,
		"The bulb is connected to the battery. It gets 15 V from one cell.":           sayProgress,
		"The bulb isn't connected to the battery. It gets 15 V from one cell.":        sayNeutral,
	} {
		d, _ := knowing(t, ideal).Begin(itemsOf("question||Why does it light?\nideal||" + ideal))
		if got := d.Reply(reply)[0]; got != want {
			t.Errorf("%q is answered %q, want %q", reply, got, want)
		}
		if d.IsOver {
			continue
		}
		if got := d.Reply("Something else entirely.")[0]; got == sayComplete || got == sayProgress {
			t.Errorf("%q earned %q a turn later", reply, got)
		}
	}
}
