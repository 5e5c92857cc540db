package pipeline

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

const gradebookHeader = "student_id,item_id,concept_id,score,max_score,date\n"

func schoolDay(day int) string {
	return time.Date(2026, 1, 5+day, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
}

// exitTickets is a class of 30 who get four new questions a day. The shares are the class's, day by day.
func exitTickets(concept string, firstDay int, shares ...float64) string {
	random := rand.New(rand.NewPCG(uint64(firstDay), 1))
	var rows strings.Builder
	for day, share := range shares {
		for student := range 30 {
			for question := range 4 {
				score, skill := 0, math.Log(share/(1-share))+float64(student-15)/15
				if random.Float64() < 1/(1+math.Exp(-skill)) {
					score = 1
				}
				fmt.Fprintf(&rows, "s%d,%s-%d-%d,%[2]s,%[5]d,1,%s\n", student, concept, day, question, score,
					schoolDay(firstDay+day))
			}
		}
	}
	return rows.String()
}

func oneClass() string {
	roster := "student_id,class_id\n"
	for student := range 30 {
		roster += fmt.Sprintf("s%d,7A\n", student)
	}
	return roster
}

func TestPartialCreditIsMastery(t *testing.T) {
	random, rows := rand.New(rand.NewPCG(1, 1)), gradebookHeader
	for quiz := range 12 {
		scores := map[string]int{"nine": 9, "half": 5, "zero": 0}
		for student := range 10 {
			scores[fmt.Sprint("s", student)] = 4 + student/2 + random.IntN(3)
		}
		for student, score := range scores {
			rows += fmt.Sprintf("%s,quiz%d,ratios,%d,10,%s\n", student, quiz, score, schoolDay(quiz))
		}
	}
	p := newProject(t).write("logs/a.csv", rows).run(Options{})
	const named = " where student_id in ('nine', 'half', 'zero')"
	p.expect("select bool_and(abs(mastery - mean_credit) < 0.1) from mastery"+named, "true")
	p.expect("select list(level) from mastery where student_id in ('nine', 'zero')", "[mastered, struggling]")
	p.expect("select list(student_id) from stuck_students"+named, "[zero]")
	p.expect("select bool_and(abs(expected_credit - credit) < 0.2 and not is_correct) from predictions"+named+
		" and attempt_number > 6", "true")
	p.expect("select bool_and(abs(correct_share - 0.65) < 0.15) from (select correct_share from item_quality union "+
		"all select correct_share from learning_curves)", "true")
}

func TestAClassThatMovesIsFollowed(t *testing.T) {
	p := newProject(t).write("students/a.csv", oneClass())
	p.write("logs/a.csv", gradebookHeader+exitTickets("rises", 0, 0.2, 0.4, 0.6, 0.8, 0.92)+exitTickets("falls", 7, 0.85,
		0.75, 0.55, 0.4, 0.28)).run(Options{})
	p.expect("select list(concept_id) from class_concepts where should_reteach", "[falls]")
	p.expect("select mastered_students >= 15 and struggling_students <= 1 from class_concepts where concept_id = 'rises'",
		"true")
	p.expect("select list(concept_id order by class_change + 20 * gain) from concept_parameters", "[falls, rises]")
	p.expect("select bool_and(expected_credit = p_correct) from predictions", "true")
	p.expect("select count(*) from stuck_students join mastery using (student_id, concept_id) where level <> 'struggling'",
		"0")
}

func TestANewQuizAfterALessonShowsProgress(t *testing.T) {
	random, rows := rand.New(rand.NewPCG(1, 1)), gradebookHeader
	for quiz, means := range []map[string]float64{{"retaught": 0.33, "steady": 0.8}, {"retaught": 0.7, "steady": 0.8}} {
		for _, concept := range []string{"retaught", "steady"} {
			for n := range 25 * 3 {
				share := means[concept] + float64(n/3-12)/80 + 0.1*random.NormFloat64()
				rows += fmt.Sprintf("s%d,%s-%d-%d,%[2]s,%[5]g,4,%s\n", n/3, concept, quiz, n%3,
					math.Round(8*min(max(share, 0), 1))/2, schoolDay(4*quiz))
			}
		}
	}
	p := newProject(t).write("logs/a.csv", rows).run(Options{})
	p.expect("select abs(avg(mastery) - 0.7) < 0.05 from mastery where concept_id = 'retaught'", "true")
	p.expect("select abs(avg(mastery) - 0.8) < 0.03 from mastery where concept_id = 'steady'", "true")
}

func TestTheSameQuizAfterALessonShowsProgress(t *testing.T) {
	rows := exitTickets("c", 0, 0.3, 0.3) + exitTickets("c", 14, 0.9, 0.9)
	newProject(t).write("logs/a.csv", gradebookHeader+rows).run(Options{}).expect("select avg(mastery) > 0.8 from mastery",
		"true")
}

func TestTheOrderOfATestDoesNotSetMastery(t *testing.T) {
	rows := gradebookHeader
	for student := range 30 {
		for question := range 20 {
			const row = "s%d,%s%d,%[2]s,%[4]d,1,2026-01-05\n"
			rows += fmt.Sprintf(row, student, "harder", question, min(1, max(0, 8+student/3-question)))
			rows += fmt.Sprintf(row, student, "easier", question, min(1, max(0, 8+student/3-(19-question))))
		}
	}
	p := newProject(t).write("logs/a.csv", rows).run(Options{})
	p.expect("select max(gap) < 0.08 from (select max(mastery) - min(mastery) as gap from mastery group by student_id)",
		"true")
}

// markedQuizzes is a class of 20 who are marked out of 100 once a day, about the given means.
func markedQuizzes(firstDay int, means ...int) (rows string) {
	random := rand.New(rand.NewPCG(uint64(firstDay), 2))
	for day, mean := range means {
		for student := range 20 {
			rows += fmt.Sprintf("s%d,q%d,c,%d,100,%s\n", student, firstDay+day, mean+student-17+random.IntN(15),
				schoolDay(firstDay+day))
		}
	}
	return rows
}

func TestOneGoodMarkIsNotMastery(t *testing.T) {
	rows := gradebookHeader + markedQuizzes(0, slices.Repeat([]int{65}, 12)...)
	for day := range 12 {
		rows += fmt.Sprintf("copied,q%d,c,%d,100,%s\n", day, 30+day/11*70, schoolDay(day))
	}
	p := newProject(t).write("logs/a.csv", rows).run(Options{})
	p.expect("select mastery < 0.7 and mastery_low < 0.5 from mastery where student_id = 'copied'", "true")
}

func TestAnAbsentStudentDoesNotRiseWithTheClass(t *testing.T) {
	rows := gradebookHeader + markedQuizzes(0, 65, 65, 65, 65)
	for day := range 4 {
		rows += fmt.Sprintf("absent,q%d,c,65,100,%s\n", day, schoolDay(day))
	}
	p := newProject(t).write("logs/a.csv", rows).run(Options{})
	p.write("logs/b.csv", gradebookHeader+markedQuizzes(7, 88, 88, 88, 88)).run(Options{})
	p.expect("select abs(mastery - 0.65) < 0.06 from mastery where student_id = 'absent'", "true")
}

func TestAnAnswerWithNoTimeIsNotTheNewestWork(t *testing.T) {
	p := newProject(t).write("logs/a.csv", gradebookHeader+markedQuizzes(0, 30, 50, 70, 85, 88))
	p.write("script/a.csv", "question_id,kind,text,concept_id,max_score\nice,question,Why?,c,4\nice,ideal,It is "+
		"less dense.,,\n")
	p.write("answers/a.csv", "answer_id,question_id,student_id,text\na,ice,s10,Cold.\n").write("ratings/a.csv",
		"answer_id,score\na,1\n")
	p.run(Options{}).expect("select opportunity from mastery_history where answer_id = 'a'", "4")
}

func TestPracticeThatDoesNotHelpIsNotMastery(t *testing.T) {
	rows := gradebookHeader + exitTickets("c", 0, 0.3, 0.5, 0.7, 0.85, 0.92)
	for i := range 20 {
		rows += fmt.Sprintf("lost,c-%d-%d,c,%d,1,%s\n", i/4, i%4, i%5/4, schoolDay(i/4))
	}
	newProject(t).write("logs/a.csv", rows).run(Options{}).expect("select level from mastery where student_id = 'lost'",
		"struggling")
}

func TestMasteryFadesToTheLatestWork(t *testing.T) {
	p := newProject(t).write("logs/a.csv", gradebookHeader+exitTickets("old", 0, 0.5, 0.7, 0.8, 0.9)).run(Options{})
	p.expect("select max(faded_by) from mastery", "0.0")

	p.write("logs/typo.csv", gradebookHeader+"s1,x,other,1,1,2062-01-05\n").run(Options{NoTrain: true})
	p.expect("select (max(faded_by), max(as_of)) from mastery", "(0.0, "+schoolDay(3)+")")

	p.write("logs/month.csv", gradebookHeader+strings.Repeat("late,old-0-0,old,0,1,"+schoolDay(150)+"\n",
		3)).run(Options{NoTrain: true})
	p.expect("select max(as_of) from mastery", schoolDay(3))

	p.write("logs/b.csv", gradebookHeader+strings.Repeat("keen,y,new,1,1,"+schoolDay(200)+"\n",
		3)).run(Options{NoTrain: true})
	p.expect("select min(faded_by) > 0.01 and avg(faded_by) > 0.05 and min(as_of) = '"+schoolDay(200)+
		"' from mastery where student_id like 's%' and concept_id = 'old'", "true")
	p.expect("select count(*) from mastery_changes where student_id like 's%' and cause = 'fading' and abs(change - "+
		"change_from_fading) < 1e-9", "30")
	p.expect("select count(*) > 5 and bool_and(mastery < mastery_then) from stale_skills", "true")
}

func TestAMarkedAnswerIsEvidence(t *testing.T) {
	p := newProject(t).write("logs/a.csv", gradebookHeader+exitTickets("density", 0, 0.5, 0.5)+"s3,ice,density,4,4,"+
		schoolDay(2)+"\n")
	p.write("script/a.csv", "question_id,kind,text,concept_id,max_score\nice,question,Why does ice "+
		"float?,density,4\nice,ideal,It is less dense.,,\n")
	answers := "answer_id,question_id,student_id,answered_at,text\n"
	for _, student := range []string{"s1", "s2", "s3", "s4", "writer"} {
		answers += fmt.Sprintf("%s,ice,%[1]s,%s,It is less dense.\n", student, schoolDay(2))
	}
	p.write("answers/a.csv", answers).run(Options{})
	p.expect("select max(marked_answers) from mastery", "0")

	// s3's answer is in the log too, and s4's is not marked.
	p.write("ratings/a.csv", "answer_id,score\ns1,4\ns2,0\ns3,4\nwriter,3\n").run(Options{NoTrain: true})
	p.expect("select list((student_id, attempts)) from mastery where marked_answers = 1", "[(s1, 8), (s2, 8), (writer, 0)]")
	p.expect("select list(sign(change)) from mastery_changes where cause = 'new_work' and student_id <> 'writer'", "[1, -1]")
	p.expect("select list((opportunity, credit)) from mastery_history where answer_id is not null",
		"[(9, 1.0), (9, 0.0), (1, 0.75)]")
}

func TestAWideIntervalGivesNoLevel(t *testing.T) {
	p := newProject(t).write("logs/a.csv", gradebookHeader+exitTickets("few", 0, 0.6)+exitTickets("many", 1, 0.6, 0.6, 0.6))
	p.settings.Mastery.WidestInterval = 0.2
	p.run(Options{}).expect("select bool_and((level = 'too_little_evidence') = (mastery_high - mastery_low > 0.2 "+
		"and attempts < 10)) from mastery", "true")
	p.expect("select list(distinct concept_id) from mastery where level = 'too_little_evidence'", "[few]")
}

func TestARunOfNightsEndsWhereOneLoadDoes(t *testing.T) {
	const sum = "select bit_xor(hash(student_id, concept_id, mastery, mastery_low, level))::text from mastery"
	nights, once := newProject(t), newProject(t)
	for night := range 3 {
		file, log := fmt.Sprintf("logs/%d.csv", night), gradebookHeader+exitTickets(fmt.Sprint("c", night), 40*night, 0.4,
			0.7)
		nights.write(file, log).run(Options{})
		once.write(file, log)
	}
	if published[string](nights, sum) != published[string](once.run(Options{}), sum) {
		t.Error("the nights end elsewhere")
	}
}
