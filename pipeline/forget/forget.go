// Package forget erases a student, or takes back a delivery.
//
// One transaction removes the facts and the models learned from them, and leaves a row in
// unfinished_forgets. While that row stands, a run makes everything anew from the facts that
// remain, and then calls Finish. So a forget that is cut short is ended by any later run.
package forget

import (
	"context"

	"tracebook/internal/job"
	"tracebook/internal/registry"
	"tracebook/internal/store"
)

// keepOut starts a statement that adds the kinds and ids of a query, hashed as ingest hashes them.
func keepOut(query string) string {
	return "insert into kept_out select kind, sha256(salt || id) from (" + query + ") as ids(kind, id), forgetting_salt except from kept_out"
}

// IsUnfinished reports whether forgotten data may remain outside the tables of facts.
func IsUnfinished(ctx context.Context, db *store.DB) (bool, error) {
	return store.SelectOne[bool](ctx, db, "select count(*) > 0 from unfinished_forgets")
}

// OwesModel reports whether a forget took a task's models, and left no data to train another on.
func OwesModel(ctx context.Context, db *store.DB) (bool, error) {
	return store.SelectOne[bool](ctx, db, "select true from models where task <> 'mastery' group by task having bool_and(is_pruned)")
}

// IsInAModel reports whether an imported model has learned from a student who is forgotten.
func IsInAModel(ctx context.Context, db *store.DB) (bool, error) {
	return store.SelectOne[bool](ctx, db, `
		select count(*) > 0 from learned_students, forgetting_salt
		where sha256(salt || student_hash) in (select salted_hash from kept_out where kind = 'student code')`)
}

// begin commits a removal together with the promise to finish it, and has every feature table and head made anew.
func begin(ctx context.Context, j *job.Job, remove func() error) error {
	return j.DB.Transaction(ctx, func() error {
		if err := remove(); err != nil {
			return err
		}
		return j.DB.Exec(ctx, `delete from built_from; delete from model_heads;
			insert into unfinished_forgets values ($run_id)`, store.Params{"run_id": j.RunID})
	})
}

// dropModels prunes every model of a task, since any of them may have learned from what is forgotten.
// The records stay, as grades cite them.
func dropModels(ctx context.Context, db *store.DB, task registry.Task) error {
	const theirs = " where model_id in (select model_id from models where task = $task);"
	return db.Exec(ctx, "delete from model_parts"+theirs+"delete from tracing_models"+theirs+"delete from learned_students"+theirs+
		"update models set is_pruned = true, is_in_use = false, is_pinned = false where task = $task", store.Params{"task": task})
}
