package pipeline

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestTracingLearnsAndRepeatsItself(t *testing.T) {
	var tables []string
	for range 2 {
		p := newProject(t).write("logs/a.csv", logHeader+practice("s", 150, 30, 1)).run(Options{})
		p.write("logs/b.csv", logHeader+practice("new", 100, 30, 2)).run(Options{NoTrain: true})
		p.expect("select value > 0.66 from model_metrics where split = 'live' and metric = 'auc'", "true")
		p.expect("select list(distinct split order by split) from predictions where student_id like 's%'",
			"[fit, validation]")
		p.expect("select list(distinct split) from predictions where student_id like 'new%'", "[live]")
		tables = append(tables, published[string](p,
			"select md5(list(predictions)::text) || (select md5(list(m)::text) from mastery m) from predictions"))
	}
	if tables[0] != tables[1] {
		t.Error("the same inputs gave different tables")
	}
}

func TestLaterAnswersChangeNoEarlierPrediction(t *testing.T) {
	p := newProject(t).write("logs/a.csv", logHeader+practice("s", 40, 20, 1)).run(Options{})
	var twins strings.Builder
	for position := 1; position <= 600; position++ {
		for _, concept := range []int{position % 3, 3 + position%2} { // one attempt, written once for each concept
			fmt.Fprintf(&twins, "a,%d,i0-%d,c%d,%t\n", position, position%8, concept, position%4 > 0)
			fmt.Fprintf(&twins, "b,%d,i0-%d,c%d,%t\n", position, position%8, concept, position%4 > 0 != (position >= 300))
		}
	}
	p.write("logs/twins.csv", logHeader+twins.String()).run(Options{NoTrain: true})
	p.expect("select count(*) from predictions where student_id = 'a'", "600")
	p.expect(`select min(attempt_number) from predictions a join predictions b using (attempt_number)
		where a.student_id = 'a' and b.student_id = 'b' and abs(a.p_correct - b.p_correct) > 1e-5`, "301")
	p.expect(`select min(attempt_number) > 300 from mastery_history a join mastery_history b using (attempt_number, concept_id)
		where a.student_id = 'a' and b.student_id = 'b' and abs(a.mastery_before - b.mastery_before) > 1e-5`, "true")
}

// The answers are coin tosses, and few students share an item, so only a leak could predict them.
func TestOwnAnswersSetNoEase(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var rows strings.Builder
	for i := range 2400 {
		fmt.Fprintf(&rows, "s%d,%d,q%d,c,%d\n", i/20, i, random.IntN(2400), random.IntN(2))
	}
	newProject(t).write("logs/a.csv", logHeader+rows.String()).run(Options{}).
		expect("select max(value) < 0.6 and count(value) = 2 from model_metrics where metric = 'auc'", "true")
}

func TestAttemptsWithBlankTimesKeepTheirPlace(t *testing.T) {
	const header = "student_id,position,item_id,concept_id,correct,answered_at\n"
	p := newProject(t).write("logs/a.csv", header+"s,4,q4,c,0,2026-01-01 10:03:01\ns,3,q3,c,0,\ns,3,q3,d,0,\n"+
		"s,1,q1,c,1,2026-01-01 10:00:01\ns,2,q2,c,0,2026-01-01 10:01:01\n")
	p.write("logs/b.csv", header+"s,5,q5,c,1,\ns,6,q6,c,0,2026-01-02 10:00:01\n").run(Options{})
	p.expect("select list(item_id order by attempt_number) from predictions", "[q1, q2, q3, q4, q5, q6]")
	p.expect("select list(item_id order by attempt_number) from predictions where answered_at is null", "[q3, q5]")
}

func TestItemsFindTheirConcepts(t *testing.T) {
	p := newProject(t).write("items/items.csv", "item_id,concept_id,concept_name\nq1,add,Addition\nq1,分数,\nq3,ignored,\n")
	p.write("logs/a.csv", logHeader+"s,1,q1,,1\ns,2,q2,,0\ns,3,q3,C++,1\ns,10,q1,,0\n").run(Options{})
	p.expect("select list(item_id order by attempt_number) from predictions where p_correct between 0.01 and 0.99",
		"[q1, q2, q3, q1]")
	p.expect("select list(concat_ws(' ', concept_id, concept_name, attempts, correct_attempts, level)) from mastery",
		"[C++ 1 1 too_little_evidence, add Addition 2 1 too_little_evidence, 分数 2 1 too_little_evidence]")
	p.expect("select list(concept_id || opportunity) from mastery_history where attempt_number = 4", "[add2, 分数2]")
}

func TestLogsOfOddShapesRun(t *testing.T) {
	for name, rows := range map[string]string{
		"one attempt":      "s,1,q,c,1\n",
		"three students":   practice("s", 3, 5, 1),
		"one attempt each": practice("s", 50, 1, 1),
		"one long history": practice("s", 1, 50_000, 1),
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t).write("logs/a.csv", logHeader+rows).run(Options{})
			p.expect("select count(*) from predictions where p_correct > 0 and p_correct < 1",
				fmt.Sprint(strings.Count(rows, "\n")))
			p.expect("select bool_and(coalesce(isfinite(value), reason <> '')) from model_metrics", "true")
			p.expect("select value is null from model_metrics where split = 'validation' and metric = 'auc'", "true")
		})
	}
}
