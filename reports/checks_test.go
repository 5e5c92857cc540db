package reports_test

import (
	"path"
	"strings"
	"testing"

	"tracebook/internal/job"
	"tracebook/internal/job/jobtest"
	"tracebook/reports/marts"
	"tracebook/sql"
)

// faults are, for each check, changes to a sound snapshot that it must catch.
var faults = map[string][]string{
	"predictions_grain":     repeatsIn("predictions"),
	"mastery_grain":         repeatsIn("mastery"),
	"mastery_history_grain": repeatsIn("mastery_history"),
	"grades_grain":          {"insert into snapshot.grades from snapshot.grades limit 1"},
	"grade_aspects_grain":   {"insert into snapshot.grade_aspects from snapshot.grade_aspects limit 1"},
	"review_queue_grain":    {"insert into snapshot.review_queue from snapshot.review_queue limit 1"},
	"predictions_range": {
		"update snapshot.predictions set p_correct = 1.01",
		"update snapshot.predictions set p_correct = 'nan'",
		"update snapshot.predictions set p_correct = null",
	},
	"mastery_range": {
		"update snapshot.mastery set mastery = -0.1", "update snapshot.mastery set correct_attempts = attempts + 1",
	},
	"mastery_history_range": {
		"update snapshot.mastery_history set mastery_before = 'nan'", "update snapshot.mastery_history set mastery = 2",
	},
	"grades_range": {
		"update snapshot.grades set predicted_score = max_score + 1",
		"update snapshot.grades set confidence = 'nan'",
		"update snapshot.grades set score = max_score + 1",
	},
	"forecasts_range": {"update snapshot.forecasts set share_high = 1.5", "update snapshot.forecasts set p_pass = null"},
	"attempts_predicted": {
		"delete from snapshot.predictions where attempt_number = 2",
		"update snapshot.predictions set student_id = 'stranger' where student_id = 'bo'",
	},
	"answers_graded": {"delete from snapshot.grades where answer_id = 'a1'"},
	"rows_accounted": {
		"update snapshot.source_files set rows_read = rows_read + 1",
		"update snapshot.source_files set rows_loaded = -1, rows_duplicate = rows_duplicate + rows_loaded + 1",
		"delete from snapshot.rejected_rows where line = 6",
	},
}

// repeatsIn repeats a table's first row, far from itself, and its last, next to itself.
func repeatsIn(table string) []string {
	insert := "insert into snapshot." + table + " from snapshot." + table
	return []string{insert + " limit 1", insert + " order by rowid desc limit 1"}
}

// oddButLegal has an attempt on two concepts, a repeat, a bad row, a bad file, ratings beyond
// either end of the scale, a blank answer and one to an unknown question.
var oddButLegal = map[string]string{
	"logs/week1.csv":       "student_id,item_id,concept_id,correct,position\nal,i1,sums,1,1\nal,i1,ratios,1,1\nal,i2,sums,0,2\nal,i2,sums,0,2\nbo,i1,sums,maybe,1\nbo,i3,,1,2\n",
	"assessments/test.csv": "assessment_id,concept_id\nfinal,sums\n",
	"logs/notes.csv":       "nothing,useful\n1,2\n",
	"script/quiz.csv": "question_id,kind,text,max_score\nq1,question,Why does ice float?,2\nq1,ideal,Ice is less " +
		"dense than water.,\nq1,bad,Cold things rise.,\n",
	"answers/quiz.csv": "answer_id,question_id,student_id,text\na1,q1,al,Ice is less dense.\na2,q1,bo,Cold things rise.\n" +
		"a3,q1,cy,\na4,q9,al,Water is dense.\n",
	"ratings/quiz.csv": "answer_id,score\na1,5\na2,-1\n",
}

func TestEachCheckCatchesItsFaultsAndPassesLegalData(t *testing.T) {
	ctx, db := t.Context(), runDistrict(t, oddButLegal).db
	draft, err := marts.NewDraft(ctx, &job.Job{DB: db}, "", "", false)
	jobtest.Must(t, err)
	jobtest.Must(t, draft.Check(ctx))

	for _, name := range sql.Names("checks") {
		name = path.Base(name)
		if len(faults[name]) == 0 {
			t.Errorf("no fault tries the check %s", name)
		}
		for _, fault := range faults[name] {
			jobtest.Must(t, db.Exec(ctx, "begin;"+fault))
			if err := draft.Check(ctx); err == nil || !strings.Contains(err.Error(), "check "+name+" failed") {
				t.Errorf("after %q, got %v; want %s to fail", fault, err, name)
			}
			jobtest.Must(t, db.Exec(ctx, "rollback"))
		}
	}
}
