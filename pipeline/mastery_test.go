package pipeline

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

func TestMasteryMovesWithTheAnswersWhateverTheTracingModel(t *testing.T) {
	sums := map[string]bool{}
	for _, model := range []string{"ckt-plus", "bkt"} {
		p := newProject(t).write("logs/a.csv", logHeader+practice("s", 30, 20, 1)+practice("long", 2, 600, 2))
		p.settings.Tracing.Model, p.settings.Tracing.MaxEpochs = model, 2
		p.run(Options{})
		p.expect("select count(*) from mastery_history where if(is_correct, mastery <= mastery_before, mastery >= "+
			"mastery_before)", "0")
		sums[published[string](p,
			"select bit_xor(hash(student_id, concept_id, mastery, mastery_low, mastery_high))::text from mastery")] = true
	}
	if len(sums) != 1 {
		t.Error("mastery depends on the tracing model")
	}
}

func TestMasteryIsCalibratedOnUnseenStudents(t *testing.T) {
	p := newProject(t).write("logs/a.csv", logHeader+practice("s", 1000, 30, 1)).run(Options{})
	p.write("logs/b.csv", logHeader+practice("new", 1000, 30, 2)).run(Options{NoTrain: true})
	if gap := published[float64](p, `select sum(gap) / sum(attempts) from (
		select abs(sum(is_correct::integer - mastery_before)) as gap, count(*) as attempts
		from mastery_history where student_id like 'new%' group by floor(10 * mastery_before))`); gap >= 0.02 {
		t.Errorf("the calibration error is %g", gap)
	}
}

func TestOneClassDoesNoWorseThanTheShareCorrectSoFar(t *testing.T) {
	const loss = `
		with shares as (
			select is_correct, p_correct, mastery_before, student_id,
				(1 + coalesce(sum(is_correct::integer) over earlier, 0)) / (attempt_number + 1) as share
			from predictions join mastery_history using (student_id, attempt_number, is_correct)
			window earlier as (partition by student_id order by attempt_number rows between unbounded preceding and 1 preceding)
		)
		select -avg(ln(if(is_correct, %[1]s, 1 - %[1]s))) from shares where student_id like '%[2]s%%'`
	for seed := range uint64(3) {
		p := newProject(t).write("logs/a.csv", logHeader+practice("class", 25, 20, seed)).run(Options{})
		p.write("logs/b.csv", logHeader+practice("next", 100, 20, seed+10)).run(Options{NoTrain: true})
		for _, students := range []string{"class", "next"} {
			share := published[float64](p, fmt.Sprintf(loss, "share", students))
			for _, column := range []string{"p_correct", "mastery_before"} {
				if got := published[float64](p, fmt.Sprintf(loss, column, students)); got > share {
					t.Errorf("seed %d, %s: %s has log loss %.4f, and the share correct %.4f", seed, students, column, got,
						share)
				}
			}
		}
	}
}

func TestNewcomersOnANightWithNoTraining(t *testing.T) {
	p := newProject(t).write("logs/a.csv", logHeader+practice("s", 100, 20, 1)).run(Options{})
	var rows strings.Builder
	for position := 1; position <= 5; position++ {
		fmt.Fprintf(&rows, "good,%[1]d,new%[1]d,new,1\nweak,%[1]d,new%[1]d,new,0\ns1,10%[1]d,new%[1]d,new,1\n", position)
	}
	p.write("logs/b.csv", logHeader+rows.String()+"once,1,i1-1,c1,1\n").run(Options{NoTrain: true})
	p.expect("select bool_and(p_correct between 0.3 and 0.9) and count(*) = 3 from predictions where split = 'live' "+
		"and attempt_number = 1", "true")
	p.expect("select list(level) from mastery where student_id in ('good', 'once', 'weak')",
		"[mastered, too_little_evidence, struggling]")
	p.expect("select list(round(mastery) order by student_id) from mastery where concept_id = 'new'", "[1.0, 1.0, 0.0]")
}

func TestConceptNewToTheItemsFileHasALevelAtOnce(t *testing.T) {
	p := newProject(t).write("items/items.csv", "item_id,concept_id\nq,old\n")
	p.write("logs/a.csv", logHeader+"s,1,q,,1\ns,2,q,,1\ns,3,q,,1\n").run(Options{})
	p.expect("select level <> 'too_little_evidence' from mastery", "true")
	p.write("items/items.csv", "item_id,concept_id\nq,new\n").run(Options{NoTrain: true})
	p.expect("select concept_id from mastery where level <> 'too_little_evidence'", "new")
}

func TestConceptsThatEveryoneGetsRightOrWrong(t *testing.T) {
	var rows strings.Builder
	for student := range 40 {
		for position := 100; position < 105; position++ {
			fmt.Fprintf(&rows, "s%[1]d,%[2]d,e,easy,1\ns%[1]d,1%[2]d,h,hard,0\n", student, position)
		}
	}
	p := newProject(t).write("logs/a.csv", logHeader+practice("s", 40, 20, 1)+rows.String()).run(Options{})
	p.expect("select min(mastery) > 0.9 and bool_and(level = 'mastered') from mastery where concept_id = 'easy'", "true")
	p.expect("select max(mastery) < 0.1 and bool_and(level = 'struggling') from mastery where concept_id = 'hard'", "true")
}

func TestFourAttemptsGiveModestNumbers(t *testing.T) {
	p := newProject(t).write("logs/a.csv", logHeader+"007,1,f,f,1\n007,2,f,f,0\n7,1,f,f,1\n8,1,d,d,0\n").run(Options{})
	p.expect("select min(mastery) > 0.2 and max(mastery) < 0.9 from mastery", "true")
	p.expect("select list(student_id order by mastery) from mastery", "[8, 007, 7]")
}

func TestElapsedTimeIsUsed(t *testing.T) {
	random, rows := rand.New(rand.NewPCG(1, 1)), "student_id,concept_id,correct,answered_at\n"
	for student := range 150 {
		at := time.Date(2026, 1, 1, 9, 0, 1, 0, time.UTC)
		for range 30 {
			gap, share := time.Minute, 0.85
			if random.IntN(3) == 0 { // a week away, and most of it forgotten
				gap, share = 7*24*time.Hour, 0.3
			}
			at = at.Add(gap)
			rows += fmt.Sprintf("s%d,c,%t,%s\n", student, random.Float64() < share, at.Format(time.RFC3339))
		}
	}
	newProject(t).write("logs/a.csv", rows).run(Options{}).
		expect("select value > 0.7 from model_metrics where split = 'validation' and metric = 'auc'", "true")
}
