package score

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"tracebook/internal/job"
	"tracebook/internal/job/jobtest"
	"tracebook/internal/store"
)

func execute(t *testing.T, j *job.Job, statements string, params ...store.Params) {
	t.Helper()
	jobtest.Must(t, j.DB.Exec(t.Context(), statements, params...))
}

// addRated gives a question answers in varied words: full marks for saying right, none for saying wrong.
func addRated(t *testing.T, j *job.Job, question, right, wrong string, fullMarks float64) {
	openings := []string{
		"Now ", "I think ", "Surely ", "Well, ", "Maybe ", "So ", "Then ", "Oh, ", "I guess ", "Perhaps ", "Well ", "Hm, ",
	}
	for i := range 24 {
		id := fmt.Sprint(question, i)
		addGradesAnswers(t, j, [3]string{id, question, openings[i/2%len(openings)] + []string{wrong, right}[i%2]})
		execute(t, j, "insert into ratings (answer_id, score) values ($id, $score)",
			store.Params{"id": id, "score": float64(i%2) * fullMarks})
	}
}

const (
	platesRight = "plates pile up and the last one comes off"
	platesWrong = "push and pop move an item to the top"
)

func TestGradesLearnTheTeachersStandard(t *testing.T) {
	for name, c := range map[string]struct{ question, right, wrong string }{
		"against the script": {"stack", platesRight, platesWrong},
		"no ideal answer": {"essay", "we went to the beach and a gull took my hat",
			"we went to the beach and it was dull"},
		"one word":  {"essay", "osmosis", "diffusion"},
		"no spaces": {"essay", "电路是闭合的", "电路是断开的"},
		"no script": {"nowhere", "الدائرة مغلقة", "الدائرة مفتوحة"},
	} {
		j := gradesJob(t)
		gradesNight(t, j, true) // the space has none of these answers' words
		addRated(t, j, c.question, c.right, c.wrong, 5)
		addGradesAnswers(t, j, [3]string{"right", c.question, c.right}, [3]string{"wrong", c.question, c.wrong},
			[3]string{"blank", c.question, " "}, [3]string{"unknown", c.question, "zzyx qwrt"})
		grades := gradesNight(t, j, false)
		for id, want := range map[string][2]float64{
			"right": {4.25, 5}, "wrong": {0, 1}, "blank": {0, 0}, "unknown": {0, 0},
		} {
			if g := grades[id]; !(*g.Predicted >= want[0] && *g.Predicted <= want[1]) {
				t.Errorf("%s: %s scored %v: %+v", name, id, *g.Predicted, g)
			}
		}
	}
}

func TestGradesIgnoreTheirOwnRating(t *testing.T) {
	j := gradesJob(t, [3]string{"unrated", "stack", "the last plate comes off the top"})
	addRated(t, j, "stack", platesRight, platesWrong, 5)
	addRated(t, j, "essay", "a gull took my hat", "my hat", 5)
	before := gradesNight(t, j, true)
	for _, id := range []string{"stack3", "essay3"} {
		execute(t, j, "update ratings set score = 0 where answer_id = $id", store.Params{"id": id})
		jobtest.Must(t, DiscardGrades(t.Context(), j))
		after := gradesNight(t, j, false)
		other := strings.Replace(id, "3", "5", 1)
		if *after[id].Predicted != *before[id].Predicted || *after[other].Predicted >= *before[other].Predicted {
			t.Errorf("%s went from %v to %v, and %s from %v to %v", id, *before[id].Predicted,
				*after[id].Predicted, other, *before[other].Predicted, *after[other].Predicted)
		}
		execute(t, j, "update ratings set score = 5 where answer_id = $id", store.Params{"id": id})
	}
}

func TestGradesFromRatingsCannotBeGamed(t *testing.T) {
	for question, asked := range map[string]string{"stack": "What do push and pop do?", "essay": "Describe your holiday."} {
		j := gradesJob(t, [3]string{"honest", question, "the plates"},
			[3]string{"padded", question, "the" + strings.Repeat(" plates", 40)},
			[3]string{"prefixed", question, asked + " the plates"},
			[3]string{"marked up", question, "<p><b>the</b>&nbsp;plates</p>"},
			[3]string{"pasted", question, strings.ToUpper(asked)}, [3]string{"stray", question, "mitochondria energy"})
		addRated(t, j, question, platesRight, platesWrong, 5)
		grades := gradesNight(t, j, true)
		for _, id := range []string{"padded", "prefixed", "marked up"} {
			if math.Abs(*grades[id].Predicted-*grades["honest"].Predicted) > 1e-3 {
				t.Errorf("%s: %s scored %v, not %v", question, id, *grades[id].Predicted, *grades["honest"].Predicted)
			}
		}
		g := grades["pasted"]
		if *g.Predicted != 0 || g.Flags != "repeats_question" || grades["stray"].Flags != "off_topic" {
			t.Errorf("%s: pasted is %+v, and stray %+v", question, g, grades["stray"])
		}
	}
}

func TestGradesSurviveOneMistakenRating(t *testing.T) {
	const right = "Push adds an item to the top. Pop removes the newest."
	j := gradesJob(t, [3]string{"slip", "stack", right}, [3]string{"same", "stack", right},
		[3]string{"elsewhere", "cell", "mitochondria"})
	execute(t, j, "insert into ratings (answer_id, score) values ('slip', 0)")
	grades := gradesNight(t, j, true)
	slip, same, elsewhere := *grades["slip"].Predicted, *grades["same"].Predicted, *grades["elsewhere"].Predicted
	if slip != 5 || same != 0 || !grades["same"].Review || elsewhere < 0.9 { // equal words, equal marks
		t.Errorf("the slip scored %v, its copy %v, and a right answer elsewhere %v", slip, same, elsewhere)
	}
}

func TestGradesChangeOnlyWithTheirOwnInputs(t *testing.T) {
	j := gradesJob(t, [3]string{"a", "stack", "It adds an item on top."},
		[3]string{"b", "stack", "the newest"}, [3]string{"c", "cell", "energy"})
	gradesNight(t, j, true)
	for _, c := range []struct {
		change   string
		settings func()
		regraded []string
	}{
		{change: "insert into answers (answer_id, question_id, text) values ('d', 'cell', 'the newest energy')",
			regraded: []string{"d"}},
		{change: "update answers set text = 'pop the newest' where answer_id = 'b'", regraded: []string{"b"}},
		{change: "insert into ratings (answer_id, score) values ('a', 2)", regraded: []string{"a", "b"}},
		{change: "update script_items set text = 'Mitochondria' where script_item_number = 9",
			regraded: []string{"c", "d"}},
		{change: `update script_items set script_item_number = script_item_number + 100;
			delete from answers where answer_id = 'd'`},
		{settings: func() { j.Settings.Grading.Threshold = 0.3 }, regraded: []string{"a", "b", "c"}},
		{settings: func() { j.Settings.Grading.Dimensions = 5 }, regraded: []string{"a", "b", "c"}},
	} {
		execute(t, j, "update graded_answers set next_hint = 'kept';"+c.change)
		if c.settings != nil {
			c.settings()
		}
		var regraded []string
		for id, g := range gradesNight(t, j, true) {
			if g.Hint != "kept" {
				regraded = append(regraded, id)
			}
		}
		if slices.Sort(regraded); !reflect.DeepEqual(regraded, c.regraded) {
			t.Errorf("after %q, %q were graded anew, want %q", c.change, regraded, c.regraded)
		}
	}
	got := jobtest.Select[string](t, j, "select answer_id || aspect_id from graded_aspects order by 1")
	if want := []string{"apop", "apush", "bpop", "bpush", "c1"}; !reflect.DeepEqual(got, want) {
		t.Errorf("aspects are %q, want %q", got, want)
	}
}

func TestGradesKeepTheirScaleWhenAnotherQuestionIsRated(t *testing.T) {
	j := gradesJob(t, [3]string{"rated", "cell", "mitochondria"}, [3]string{"beside", "cell", "energy"},
		[3]string{"unrated", "choice", "a stack"}, [3]string{"other", "bulb", "It gets 1.5 V."})
	execute(t, j, "insert into ratings (answer_id, score) values ('rated', 3)")
	before := gradesNight(t, j, true)
	execute(t, j, "insert into ratings (answer_id, score) values ('other', 10)")
	after := gradesNight(t, j, true)
	for id, fullMarks := range map[string]float64{"rated": 5, "beside": 5, "unrated": 1} {
		if g := after[id]; g.Max != fullMarks || !reflect.DeepEqual(g, before[id]) {
			t.Errorf("%s went from %+v to %+v", id, before[id], g)
		}
	}
	if g := after["other"]; g.Max != 10 {
		t.Errorf("the newly rated question is out of %v", g.Max)
	}
}

func TestGradesKeepFullMarksForTheIdealAnswer(t *testing.T) {
	j := gradesJob(t, [3]string{"negated", "stack", "Push adds no item to the top. Pop removes the newest."},
		[3]string{"swapped", "stack", "Pop adds an item to the top. Push removes the newest."},
		[3]string{"ideal", "stack", "push adds an item to the top.  Pop removes the newest"},
		[3]string{"misspelt", "cell", "mitocondria"})
	execute(t, j, "insert into ratings (answer_id, score) values ('negated', 0), ('swapped', 1)")
	grades := gradesNight(t, j, true)
	if ideal, misspelt := *grades["ideal"].Predicted, *grades["misspelt"].Predicted; ideal != 5 || misspelt == 0 {
		t.Errorf("the ideal answer scored %v of 5, and a misspelt right one %v", ideal, misspelt)
	}
}

func TestALowRatingIsNotTakenForFullMarks(t *testing.T) {
	j := gradesJob(t, [3]string{"rated", "cell", "the nucleus"}, [3]string{"right", "cell", "mitochondria"})
	execute(t, j, "insert into ratings (answer_id, score) values ('rated', 2)")
	if g := gradesNight(t, j, true)["right"]; g.Max != 5 || !g.Review || g.Flags != "max_score_guessed" {
		t.Errorf("beside a mark of 2, with no stated maximum: %+v", g)
	}
}

func TestMarksOnWrongAnswersLeaveTheRightOnesAlone(t *testing.T) {
	j := gradesJob(t, [3]string{"right", "stack", "Push puts an item on the top, and pop removes the newest one."})
	for _, wrong := range strings.Fields("hat beach gull bulb wire battery cell queue circuit voltage") {
		addGradesAnswers(t, j, [3]string{wrong, "stack", "They both move the " + wrong})
	}
	before := *gradesNight(t, j, true)["right"].Predicted
	execute(t, j, "insert into ratings (answer_id, score) select answer_id, 0 from answers where answer_id != 'right'")
	if after := *gradesNight(t, j, true)["right"].Predicted; before < 4 || after < before-0.5 {
		t.Errorf("ten marks of 0 on other answers took a right one from %v to %v", before, after)
	}
}
