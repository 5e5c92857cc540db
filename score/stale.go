package score

import (
	"context"
	"fmt"

	"tracebook/features"
	"tracebook/internal/store"
)

// dueScores is the work that discardStaleScores leaves.
type dueScores struct {
	Students  []int32 // by key
	Attempts  int     // of those students
	Discarded int     // students who lost their scores
}

// discardStaleScores deletes the scores of students who have changed or gone, and enters those who
// now have none as scored. The caller must score them in the same transaction.
func discardStaleScores(ctx context.Context, db *store.DB, modelID int) (due dueScores, err error) {
	params := store.Params{"scorer": fmt.Sprintln(features.Release(), modelID)}
	for _, query := range []string{"scores/unscored_students", "scores/stale_students"} {
		if err := db.BuildTemporary(ctx, query, params); err != nil {
			return due, err
		}
	}
	due, err = store.SelectOne[dueScores](ctx, db, `
		select list(student_key order by student_key), sum(attempts)::bigint, (select count(*) from stale_students) from unscored_students`)
	if err != nil {
		return due, err
	}
	scored, err := store.SelectOne[int](ctx, db, "select count(*) from scored_students")
	if err != nil {
		return due, err
	}
	discard := "delete from %[1]s where student_code in (from stale_students);"
	if due.Discarded == scored && scored > 0 { // a delete holds a mark in memory for each row
		discard = "create or replace table %[1]s as from %[1]s limit 0;"
	}
	statements := ""
	for _, table := range []string{"attempt_scores", "mastery_scores", "scored_students"} {
		statements += fmt.Sprintf(discard, table)
	}
	return due, db.Exec(ctx, statements+"insert into scored_students select student_code, history, $scorer from unscored_students", params)
}
