package score

import (
	"context"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"tracebook/features"
	"tracebook/internal/kt"
	"tracebook/internal/store"
)

// scorer names all that a student's scores depend on besides their own history. Others' attempts
// matter in one way: an item that has lost too many of them is read without its trained embedding.
func scorer(modelID int, stored kt.Stored, catalog *kt.Catalog) string {
	isTrained := map[string]bool{}
	for _, tensor := range stored.Tensors {
		for _, key := range tensor.Keys {
			isTrained[key] = true
		}
	}
	embedded := slices.DeleteFunc(slices.Clone(catalog.Items), func(item string) bool { return !isTrained[item] })
	return fmt.Sprintln(features.Release(), modelID, xxh3.HashString(fmt.Sprintf("%q", embedded)))
}

// dueScores is the work that discardStaleScores leaves.
type dueScores struct {
	Students  []int32 // by key
	Attempts  int     // of those students
	Discarded int     // students who lost their scores
}

// discardStaleScores deletes the scores of students who have changed or gone, and enters those who
// now have none as scored. The caller must score them in the same transaction.
func discardStaleScores(ctx context.Context, db *store.DB, scorer string) (due dueScores, err error) {
	params := store.Params{"scorer": scorer}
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
	return due, db.Exec(ctx, `
		delete from attempt_scores where student_code in (from stale_students);
		delete from mastery_scores where student_code in (from stale_students);
		delete from scored_students where student_code in (from stale_students);
		insert into scored_students select student_code, history, $scorer from unscored_students`, params)
}
