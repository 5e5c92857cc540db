package reports_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"tracebook/pipeline"
)

// termLog is a log of a spring term, whose last day is 30 April.
type termLog struct{ strings.Builder }

const termLogHeader = "student_id,concept_id,correct,answered_at,position\n"

func termDay(day int) time.Time { return time.Date(2026, 3, 1+day, 15, 0, 0, 0, time.UTC) }

const lastTermDay = 60

// add logs one attempt a minute for each 1 or 0 of the outcomes.
func (l *termLog) add(student, concept string, from time.Time, outcomes string) {
	for i, outcome := range outcomes {
		fmt.Fprintf(l, "%s,%s,%c,%s,\n", student, concept, outcome,
			from.Add(time.Duration(i)*time.Minute).Format(time.RFC3339))
	}
}

// addLearners logs students who all learn, and who practise every concept to the end of the term.
func (l *termLog) addLearners(students int) {
	random := rand.New(rand.NewPCG(1, 1))
	for student := range students {
		start := 0.3 + 0.4*random.Float64()
		for turn := range 16 {
			for i, concept := range []string{"sums", "ratios"} {
				outcome := "0"
				if random.Float64() < min(start+0.05*float64(turn), 0.95) {
					outcome = "1"
				}
				l.add(fmt.Sprint("learner", student), concept, termDay(4*turn).Add(time.Duration(i)*time.Hour), outcome)
			}
		}
	}
}

const conceptScript = `question_id,kind,text,aspect_id,concept_id,max_score
ice,question,Why does ice float?,,density,2
ice,ideal,Ice is less dense than water.,,,
oil,question,Why does oil float?,,density,2
oil,ideal,Oil is less dense than water.,,,
cork,question,Why does cork float?,,,2
cork,aspect,Cork is less dense than water.,,density,
add,question,What is addition?,,sums,4
add,ideal,Addition joins two amounts.,,,
fall,question,Why does a feather fall slowly?,,,2
fall,aspect,Gravity pulls it down.,,gravity,
fall,aspect,Air resists the motion.,1,drag,
`

func plantedTerm() map[string]string {
	var log termLog
	log.addLearners(80)
	end := termDay(lastTermDay)
	log.add("stuck", "sums", end, "0010000100000100")
	// Each of these escapes by one rule alone.
	log.add("slow", "sums", end, "000000000000001000100101001010")
	log.add("recovered", "sums", end, "00000000000000000000000000111")
	log.add("early", "sums", end, "000000000")

	log.add("lapsed", "sums", termDay(lastTermDay-30), "111111111111")
	log.add("lapsed", "ratios", termDay(lastTermDay-29), "111111111111")
	log.add("never_knew", "sums", termDay(0), "000000")
	log.add("writes", "sums", termDay(0), "111111111111")
	log.add("mistyped", "sums", end.AddDate(36, 0, 0), "1")

	// In Chicago the first two are on 1 March, and the third is at midnight after it.
	log.add("night_owl", "sums", time.Date(2026, 3, 2, 5, 58, 0, 0, time.UTC), "001")
	log.add("night_owl", "sums", termDay(20), "1111")

	log.WriteString("patchy,sums,0,2026-03-01T15:00:00Z,1\npatchy,ratios,1,2026-03-10T15:00:00Z,2\npatchy,sums,1,,3\n")
	log.WriteString("undated,sums,1,,1\n")
	return map[string]string{
		"logs/term.csv":     termLogHeader + log.String(),
		"script/script.csv": conceptScript,
		"answers/answers.csv": `answer_id,question_id,student_id,answered_at,text
a1,ice,essayist,,Ice is less dense than water.
a2,oil,essayist,,Oil is lighter.
a3,cork,essayist,,Cork is not as dense.
a4,fall,essayist,,Gravity pulls it down.
a5,add,writes,2026-04-29T15:00:00Z,It joins amounts.
a6,ice,unread,,Zzyzx qwerty.
a7,ice,,,Ice is light.
`,
		"ratings/ratings.csv": "answer_id,score\na1,2\na2,1\na3,2\na4,1\na5,3\n",
		"students/roster.csv": "student_id,class_id,name\nstuck,7A,Sam Ito\nstuck,7B,\nabsent,7A,Abe " +
			"Cole\nmistyped,7A,\nessayist,7A,\nunread,7A,\n",
	}
}

func TestStudentQuestionsFindWhatWasPlanted(t *testing.T) {
	p := newProject(t, plantedTerm())
	p.settings.Timezone = "America/Chicago"
	p.run(pipeline.Options{})

	t.Run("knowledge", func(t *testing.T) {
		p.expect(t, `select student_id, concept_id, level, attempts, graded_answers, answers_to_review, answer_share, evidence
			from student_knowledge where evidence <> 'practice'`,
			"essayist density learning 0 3 0 0.833333 answers",
			"essayist drag too_little_evidence 0 1 0 0.0 answers",
			"essayist gravity too_little_evidence 0 1 0 1.0 answers",
			"unread density too_little_evidence 0 0 1 answers",
			"writes sums mastered 12 1 0 0.75 both")
		p.expect(t, "from mastery anti join student_knowledge using (student_id, concept_id, mastery, level, "+
			"attempts, correct_attempts)")
		p.expect(t, "from question_concepts where question_id in ('cork', 'fall')", "cork density", "fall drag 1",
			"fall gravity 2")
	})
	t.Run("stuck", func(t *testing.T) {
		p.expect(t, "select student_id, concept_id, attempts, correct_attempts, recent_correct_share from stuck_students",
			"stuck sums 16 3 0.2")
	})
	t.Run("growth", func(t *testing.T) {
		p.expect(t, `select valid_from, valid_to, attempt_number from mastery_growth join mastery_history using (student_id, mastery)
			where student_id = 'night_owl' qualify attempt_number = max(attempt_number) over (partition by valid_from) order by 1`,
			"2026-03-01 2026-03-02 2", "2026-03-02 2026-03-21 3", "2026-03-21 7")
		p.expect(t, "select student_id, concept_id, valid_from from mastery_growth where student_id in ('patchy', "+
			"'undated')",
			"patchy ratios 2026-03-10", "patchy sums 2026-03-01", "patchy sums 2026-03-10")
		p.expect(t, `select count(*), avg(growth) > 0.15 from mastery_growth
			where student_id like 'learner%' and date '2026-03-07' >= valid_from and (date '2026-03-07' < valid_to or valid_to is null)`, "160 true")
		p.expect(t, "from mastery_growth join mastery as latest using (student_id, concept_id) where mastery_now <> "+
			"latest.mastery")
	})
	t.Run("stale", func(t *testing.T) {
		p.expect(t, "select student_id, concept_id, days_idle, as_of from stale_skills where student_id <> 'night_owl'",
			"lapsed sums 30 2026-04-30")
	})
	t.Run("roster", func(t *testing.T) {
		p.expect(t, "select * exclude (last_active_at) from roster_evidence",
			"7A absent Abe Cole 0 0 0 0 none", "7A essayist 0 4 0 1 enough", "7A mistyped 1 0 0 0 too_little",
			"7A stuck Sam Ito 16 0 0 1 enough", "7A unread 0 0 1 0 too_little", "7B stuck Sam Ito 16 0 0 1 enough")
	})
	t.Run("settings", func(t *testing.T) {
		p.settings.Mastery.StuckAttempts, p.settings.Mastery.StaleDays = 9, 29
		p.run(pipeline.Options{Only: "reports"})
		p.expect(t, "select student_id from stuck_students", "early", "stuck")
		p.expect(t, "select concept_id from stale_skills where student_id = 'lapsed'", "ratios", "sums")
	})
}

func TestStudentQuestionsAreEmptyWithoutDatesOrRoster(t *testing.T) {
	p := newProject(t, map[string]string{"logs/a.csv": termLogHeader + "al,sums,1,,1\nal,sums,1,,2\nal,sums,1,,3\n"})
	p.run(pipeline.Options{})
	p.expect(t, "select student_id, attempts, evidence from student_knowledge", "al 3 practice")
	for _, table := range []string{"mastery_growth", "stale_skills", "roster_evidence", "mastery_changes"} {
		p.expect(t, "from "+table)
	}
}

func TestBusyStudentsHaveEvidenceWithoutConcepts(t *testing.T) {
	p := newProject(t, map[string]string{
		"logs/a.csv":     "student_id,item_id,correct\nal,a,1\nal,b,0\nal,c,1\nal,d,1\nal,e,0\nbo,a,1\n",
		"students/a.csv": "student_id\nal\nbo\ncy\n",
	})
	p.run(pipeline.Options{})
	p.expect(t, "select student_id, evidence from roster_evidence", "al enough", "bo too_little", "cy none")
}
