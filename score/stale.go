package score

import (
	"context"
	"fmt"

	"tracebook/internal/registry"
	"tracebook/internal/store"
	"tracebook/internal/version"
)

// scoreTables are the tables that one task fills, a whole student at a time.
type scoreTables struct {
	task     registry.Task
	students string   // a query of everyone who should have scores: their place, id, code, history and size
	byCode   []string // tables with a student_code
	byID     []string // tables with a student_id
}

var (
	tracingScores = scoreTables{
		task: registry.Tracing, byCode: []string{"attempt_scores"},
		students: "select student_key as place, student_id, student_code, history, attempts as size from histories join students using (student_key)",
	}
	masteryScores = scoreTables{
		task: registry.Mastery, students: "from evidence_students",
		byCode: []string{"mastery_scores"}, byID: []string{"mastery_estimates", "answer_mastery_scores"},
	}
)

// dueScores is the work that discardStaleScores leaves.
type dueScores struct {
	Students  []int32 // by place
	Size      int     // of those students
	Discarded int     // students who lost their scores
	Scored    int     // students who had any
}

// discardStaleScores deletes the scores of students who have changed or gone, or were scored by another scorer, and enters
// those who now have none as scored. The caller must score them in the same transaction.
func discardStaleScores(ctx context.Context, db *store.DB, tables scoreTables, scorer string) (due dueScores, err error) {
	params := store.Params{"task": tables.task, "scorer": fmt.Sprintln(version.Identity(), scorer)}
	if err := db.Exec(ctx, "create or replace temp view students_to_score as "+tables.students); err != nil {
		return due, err
	}
	for _, query := range []string{"scores/unscored_students", "scores/stale_students"} {
		if err := db.BuildTemporary(ctx, query, params); err != nil {
			return due, err
		}
	}
	due, err = store.SelectOne[dueScores](ctx, db, `
		select list(place order by place), sum(size)::bigint,
			(select count(*) from stale_students), (select count(*) from scored_students where task = $task)
		from unscored_students`, params)
	if err != nil {
		return due, err
	}
	statements := ""
	discard := func(table, student string) {
		if due.Discarded == due.Scored { // a delete holds a mark in memory for each row
			statements += fmt.Sprintf("create or replace table %[1]s as from %[1]s limit 0;", table)
		} else if due.Discarded > 0 {
			statements += fmt.Sprintf("delete from %s where %s in (select %[2]s from stale_students);", table, student)
		}
	}
	for _, table := range tables.byCode {
		discard(table, "student_code")
	}
	for _, table := range tables.byID {
		discard(table, "student_id")
	}
	return due, db.Exec(ctx, statements+`
		delete from scored_students where task = $task and student_code in (select student_code from stale_students);
		insert into scored_students select student_code, history, $scorer, $task, student_id from unscored_students`, params)
}
