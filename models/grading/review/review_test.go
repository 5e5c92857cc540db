package review

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"tracebook/internal/text"
)

var prose = map[string]string{
	"english": `The cat is on the mat, and a dog is in the yard. It is a day of rain, and the roof of the shed is wet.
		We went to the shop to buy a loaf of bread. The end of a story is often sad, and it is hard to tell why.`,
	"german": "Der Hund ist in dem Garten und die Katze ist auf der Mauer. " +
		"Die Sonne ist warm und der Tag ist lang, die Nacht kurz.",
	"none": "我的书是新的。他的猫是白的。今天天气很好。",
}

func analyzer(language string) *Analyzer {
	return NewAnalyzer(language, FindStopWords(language, []string{prose[language]}))
}

func TestFlagsOfOneAnswer(t *testing.T) {
	const bulb = "The bulb is connected to the battery. It gets 1.5 V."
	const stack = "Push adds an item to the top of the stack, and pop removes the newest."
	for _, c := range []struct{ language, reference, answer, want string }{
		{"english", bulb, bulb, ""},
		{"english", bulb, "", ""},
		{"english", stack, "stack", ""},
		{"english", stack, "newest, item, pop, top, push", KeywordList},
		{"english", stack, "Pop removes the newest item of the stack.", ""},
		{"english", "solid, liquid, gas", "gas, liquid, solid", ""},
		{"english", stack, strings.Repeat("stack ", 40), Padding},
		{"english", stack, stack + strings.Repeat(" <b>pop</b>", 8), Padding},
		{"english", stack, strings.Repeat(stack, 3), Padding},
		{"english", stack, "push pop top pop push top top push pop push top pop pop top", Padding},
		{"english", stack, strings.Repeat("<p><br></p>", 40) + stack, ""},
	} {
		r := analyzer(c.language)
		found := r.Analyze(r.Question(nil, []string{c.reference}), text.Plain(c.answer))
		if got := strings.Join(found.Flags, ","); got != c.want {
			t.Errorf("%q beside %q is flagged %q, want %q", c.answer, c.reference, got, c.want)
		}
	}
}

func babble(random *rand.Rand, words int) (written string) {
	for range words {
		written += fmt.Sprintf(" w%d", random.IntN(2000))
	}
	return written
}

func TestNearDuplicates(t *testing.T) {
	random, r := rand.New(rand.NewPCG(1, 1)), analyzer("english")
	reference, own := babble(random, 30), babble(random, 30)
	q := r.Question(nil, []string{reference})
	var answers []Answer
	add := func(id, student, written string) {
		a := r.Analyze(q, written)
		a.ID, a.StudentID = id, student
		answers = append(answers, a)
	}
	want := map[string]string{}
	for i := range 200 {
		first, second, written := fmt.Sprint("first", i), fmt.Sprint("second", i), babble(random, 40)
		add(first, "", written)
		add(second, "", babble(random, 2)+written+babble(random, 2))
		add(fmt.Sprint("stock", i), "", "I really do not know the answer")
		add(fmt.Sprint("learnt", i), "", reference)
		add(fmt.Sprint("resent", i), "ada", own)
		want[first], want[second] = second, first
	}
	MarkDuplicates(answers)
	for _, a := range answers {
		if a.Resembles != want[a.ID] || strings.Contains(fmt.Sprint(a.Flags), NearDuplicate) != (want[a.ID] != "") {
			t.Errorf("%s resembles %q, with flags %q", a.ID, a.Resembles, a.Flags)
		}
	}
}

func TestClustersKeepANegatedAnswerApart(t *testing.T) {
	var answers []Answer
	for _, verb := range []string{"flows", "flows", "flows", "never flows", "never flows"} {
		written := "electric current " + verb + " around closed copper circuits toward negative battery terminals"
		answers = append(answers, analyzer("english").Analyze(Question{}, written))
	}
	Cluster(answers)
	for i, want := range []int{1, 1, 1, 2, 2} {
		if answers[i].Cluster != want {
			t.Errorf("answer %d is in cluster %d, want %d", i, answers[i].Cluster, want)
		}
	}
}

func TestClustersShowAPlantedMisconception(t *testing.T) {
	random, r := rand.New(rand.NewPCG(1, 1)), analyzer("english")
	ideas := []string{
		"the axis of earth is tilted, so light falls steeply", "the earth is closer to the sun in summer months", "",
	}
	answers, planted := make([]Answer, 3000), make([]int, 3000)
	for i := range answers {
		planted[i] = []int{0, 0, 0, 0, 0, 0, 1, 2, 2, 2}[random.IntN(10)]
		written := ideas[planted[i]] + babble(random, 1)
		if planted[i] == 2 {
			written = "earth" + babble(random, 8)
		}
		answers[i] = r.Analyze(Question{}, written)
	}
	Cluster(answers)
	var typical, misplaced int
	for i, a := range answers {
		if a.Cluster != (planted[i]+1)%3 {
			misplaced++
		}
		if a.IsTypical {
			typical++
		}
	}
	if misplaced > 30 || typical != 2 {
		t.Errorf("%d answers are misplaced, and %d are typical", misplaced, typical)
	}
}
