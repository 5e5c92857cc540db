package score

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"tracebook/features"
	"tracebook/internal/job"
	"tracebook/internal/job/jobtest"
	"tracebook/internal/store"
	"tracebook/train"
)

const gradesCourse = `
	insert into corpus_paragraphs select row_number() over (), '', text from unnest([
		'A stack is the structure that returns the newest item first.',
		'A queue is the structure that returns the oldest item first.',
		'Push adds an item to the top of the stack, and pop removes the newest.',
		'The bulb is lit when the circuit is closed, and the battery drives the current.',
		'The battery gives a voltage; the bulb is connected to the battery by a wire.',
		'We went to the beach, and a gull took my hat.', 'My hat was lost at the beach, where we went.',
		'The cell gets its energy from the mitochondria.']) t(text);
	insert into script_items (script_item_number, question_id, kind, text, aspect_id, max_score) values
		(1, 'stack', 'question', 'What do push and pop do?', null, 5),
		(2, 'stack', 'ideal', 'Push adds an item to the top. Pop removes the newest.', null, null),
		(3, 'stack', 'aspect', 'Push adds an item to the top.', 'push', null),
		(4, 'stack', 'aspect', 'Pop removes the newest.', 'pop', null),
		(5, 'stack', 'hint', 'Where does a pushed item go?', 'push', null),
		(6, 'stack', 'hint', 'Which one leaves?', 'pop', null),
		(7, 'stack', 'bad', 'A queue returns the oldest first.', null, null),
		(8, 'cell', 'question', 'What is the powerhouse of the cell?', null, null),
		(9, 'cell', 'ideal', 'The powerhouse of the cell is the mitochondria.', null, null),
		(10, 'choice', 'question', 'Is undo kept in a stack or a queue?', null, null),
		(11, 'choice', 'ideal', 'A stack.', null, null),
		(12, 'bulb', 'ideal', 'The bulb is connected. It gets 1.5 V.', null, null),
		(13, 'essay', 'question', 'Describe your holiday.', null, null);`

type gradeRow struct {
	ID                                                  string
	Score, Predicted, Human                             *float64
	Max, Completeness, Compatibility, Goodness, Badness float64
	Review                                              bool
	Flags, Hint                                         string
}

// gradesJob holds the course and answers given as id, question and text.
func gradesJob(t *testing.T, answers ...[3]string) *job.Job {
	j := jobtest.New(t)
	jobtest.Must(t, j.DB.Exec(t.Context(), gradesCourse))
	addGradesAnswers(t, j, answers...)
	return j
}

func addGradesAnswers(t *testing.T, j *job.Job, answers ...[3]string) {
	for _, a := range answers {
		jobtest.Must(t,
			j.DB.Exec(t.Context(), "insert into answers (answer_id, question_id, text) values ($id, $question, $text)",
				store.Params{"id": a[0], "question": a[1], "text": a[2]}))
	}
}

func gradesNight(t *testing.T, j *job.Job, trains bool) map[string]gradeRow {
	t.Helper()
	jobtest.Must(t, features.Run(t.Context(), j))
	if trains {
		jobtest.Must(t, train.Run(t.Context(), j))
	}
	jobtest.Must(t, train.BeforeScoring(t.Context(), j))
	jobtest.Must(t, scoreAnswers(t.Context(), j))
	grades := map[string]gradeRow{}
	for _, row := range jobtest.Select[gradeRow](t, j, `
		select answer_id as id, score, predicted_score as predicted, human_score as human, max_score as max,
			completeness, compatibility, goodness, badness, needs_review as review, flags, next_hint as hint
		from `+mart("grades")) {
		grades[row.ID] = row
	}
	return grades
}

func TestGradesOfAwkwardAnswers(t *testing.T) {
	cases := []struct {
		question, text string
		least, most    float64
		flags          string
		review         bool
	}{
		{"stack", "Push adds an item to the top. Pop removes the newest.", 5, 5, "", false},
		{"stack", `<p style="margin:0">PUSH adds an&nbsp;item to the <b>t</b>op.</p><p>Pop removes the newest</p>`,
			5, 5, "", false},
		{"stack", " <p>&nbsp;<br></p>", 0, 0, "blank", false},
		{"stack", "zzyx qwrt", 0, 0, "no_known_terms", true},
		{"stack", "???", 0, 0, "no_known_terms", true},
		{"stack", "What do push and pop do?", 0, 0, "repeats_question", true},
		{"stack", "my hat, my beach", 0, 1.6, "off_topic", true},
		{"cell", "mitochondria", 1, 1, "", false},
		{"choice", "a stack", 1, 1, "", false},
		{"choice", "queue", 0, 0.3, "opposite", false},
		{"choice", "Is undo kept in a stack or a queue?", 0, 0, "repeats_question", true},
	}
	j := gradesJob(t)
	for _, c := range cases {
		addGradesAnswers(t, j, [3]string{c.text, c.question, c.text})
	}
	grades := gradesNight(t, j, true)
	for _, c := range cases {
		g := grades[c.text]
		p := *g.Predicted
		if !(p >= c.least && p <= c.most) || g.Flags != c.flags || g.Review != c.review || math.IsNaN(g.Goodness) {
			t.Errorf("%q scored %v: %+v", c.text, p, g)
		}
	}
}

func TestGradesTellNearMissesApartAndIgnorePadding(t *testing.T) {
	grades := gradesNight(t, gradesJob(t,
		[3]string{"right", "bulb", "The bulb is connected. It gets 1.5 V."},
		[3]string{"negated", "bulb", "The bulb isn't connected. It gets 1.5 V."},
		[3]string{"tenfold", "bulb", "The bulb is connected. It gets 15 V."},
		[3]string{"once", "bulb", "the bulb"},
		[3]string{"padded", "bulb", "the" + strings.Repeat(" bulb", 40)}), true)
	for _, id := range []string{"negated", "tenfold"} {
		if *grades[id].Predicted >= *grades["right"].Predicted {
			t.Errorf("%s scored %v, as much as the right answer", id, *grades[id].Predicted)
		}
	}
	if *grades["padded"].Predicted != *grades["once"].Predicted {
		t.Errorf("padding moved the score from %v to %v", *grades["once"].Predicted, *grades["padded"].Predicted)
	}
}

func TestGradesCarryThePapersMeasures(t *testing.T) {
	j := gradesJob(t,
		[3]string{"half", "stack", "Push adds an item to the top; I lost my hat."},
		[3]string{"wrong", "stack", "A queue returns the oldest first."},
		[3]string{"x", "bulb", "It gets 1.5 V."})
	grades := gradesNight(t, j, true)
	if g := grades["half"]; g.Completeness != 0.5 || g.Compatibility != 0.5 || g.Hint != "Which one leaves?" {
		t.Errorf("half an answer: %+v", g)
	}
	g := grades["wrong"]
	if g.Badness != 1 || g.Goodness > 0.5 || g.Completeness != 0 || g.Hint != "Where does a pushed item go?" {
		t.Errorf("a known wrong answer: %+v", g)
	}
	got := jobtest.Select[string](t, j, `select concat_ws(' ', answer_id, aspect_id, aspect_text, is_matched, passage)
		from `+mart("grade_aspects")+" where answer_id != 'wrong'")
	want := []string{
		"half push Push adds an item to the top. true Push adds an item to the top;",
		"half pop Pop removes the newest. false",
		"x 1 The bulb is connected. false", "x 2 It gets 1.5 V. true It gets 1.5 V.",
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("aspects are %q, want %q", got, want)
	}
}

func TestGradesPreferHumanScores(t *testing.T) {
	j := gradesJob(t,
		[3]string{"good", "stack", "Push adds an item to the top."}, [3]string{"poor", "stack", ""},
		[3]string{"rated essay", "essay", "We went to the beach."}, [3]string{"essay", "essay", "I lost my hat."},
		[3]string{"stray", "nowhere", "A stack."}, [3]string{"blank essay", "essay", ""})
	jobtest.Must(t, j.DB.Exec(t.Context(), `insert into ratings (answer_id, rater_id, score)
		values ('good', 'a', 4), ('good', 'b', 5), ('poor', 'a', 0), ('rated essay', 'a', 3)`))
	grades := gradesNight(t, j, true)
	if g := grades["good"]; *g.Score != 4.5 || *g.Human != 4.5 || *g.Predicted == 4.5 || g.Max != 5 {
		t.Errorf("a rated answer: %+v", g)
	}
	if g := grades["rated essay"]; *g.Score != 3 || g.Max != 5 || g.Review {
		t.Errorf("a rated answer with no reference: %+v", g)
	}
	if g := grades["blank essay"]; g.Score == nil || *g.Score != 0 {
		t.Errorf("a blank answer with no reference: %+v", g)
	}
	for id, flag := range map[string]string{"essay": "no_reference,max_score_guessed", "stray": "unknown_question"} {
		if g := grades[id]; g.Predicted != nil || g.Score != nil || !g.Review || g.Flags != flag {
			t.Errorf("%s: %+v", id, g)
		}
	}
	got := jobtest.Select[string](t, j, "select metric from model_metrics where split = 'rated' and value > 0.8 order by 1")
	if !reflect.DeepEqual(got, []string{"qwk", "r"}) {
		t.Errorf("high agreement is recorded for %q", got)
	}
}

func TestGradesOnNightsWithoutTraining(t *testing.T) {
	j := gradesJob(t, [3]string{"old", "stack", "It adds an item on top."})
	if grades := gradesNight(t, j, false); len(grades) != 0 {
		t.Fatalf("graded with no model: %v", grades)
	}
	before := gradesNight(t, j, true)
	jobtest.Must(t, j.DB.Exec(t.Context(),
		"insert into script_items (script_item_number, question_id, kind, text) values (99, 'new', 'ideal', 'Osmosis')"))
	addGradesAnswers(t, j, [3]string{"new", "new", "osmosis"})
	j.Settings.Grading.Language, j.Settings.Threads = "none", 3 // the model keeps its own language
	after := gradesNight(t, j, false)
	if !reflect.DeepEqual(before["old"], after["old"]) {
		t.Errorf("a grade moved from %+v to %+v", before["old"], after["old"])
	}
	if g := after["new"]; *g.Predicted != 1 {
		t.Errorf("a right answer in words that the space lacks: %+v", g)
	}
}

func TestGradesWithPartsOfTheProjectMissing(t *testing.T) {
	for deletion, want := range map[string]int{
		"delete from corpus_paragraphs":                           1,
		"delete from script_items":                                1,
		"delete from answers":                                     0,
		"delete from corpus_paragraphs; delete from script_items": 1,
		"delete from corpus_paragraphs; delete from script_items; update answers set text = ''": 0,
		"delete from corpus_paragraphs; delete from script_items; delete from answers":          0,
	} {
		j := gradesJob(t, [3]string{"a", "cell", "mitochondria"})
		jobtest.Must(t, j.DB.Exec(t.Context(), deletion))
		if grades := gradesNight(t, j, true); len(grades) != want {
			t.Errorf("after %q there are %d grades, want %d", deletion, len(grades), want)
		}
	}
}
