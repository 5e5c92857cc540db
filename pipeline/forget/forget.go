// Package forget erases a student, or takes back a delivery.
//
// One transaction removes the facts and the models learned from them, and leaves a row in
// unfinished_forgets. While that row stands, a run makes everything anew from the facts that
// remain, and then calls Finish. So a forget that is cut short is ended by any later run.
package forget

import (
	"cmp"
	"context"

	"tracebook/internal/job"
	"tracebook/internal/registry"
	"tracebook/internal/store"
)

// IsUnfinished reports whether forgotten data may remain outside the tables of facts.
func IsUnfinished(ctx context.Context, db *store.DB) (bool, error) {
	return store.Row[bool](ctx, db, "forget/state:is_unfinished")
}

// OwesModel reports whether a forget took a task's models, and left no data to train another on.
func OwesModel(ctx context.Context, db *store.DB) (bool, error) {
	return store.Row[bool](ctx, db, "forget/state:owes_model")
}

// IsInAModel reports whether an imported model has learned from a student who is forgotten.
func IsInAModel(ctx context.Context, db *store.DB) (bool, error) {
	return store.Row[bool](ctx, db, "forget/state:is_in_a_model")
}

// begin commits a removal together with the promise to finish it, and has every feature table and head made anew. It
// prunes the models of the tasks that remove returns.
func begin(ctx context.Context, j *job.Job, remove func() ([]registry.Task, error)) error {
	return j.DB.Transaction(ctx, func() error {
		tasks, err := remove()
		for _, task := range tasks {
			err = cmp.Or(err, j.DB.Run(ctx, "forget/state:drop_models", store.Params{"task": task}))
		}
		return cmp.Or(err, j.DB.Run(ctx, "forget/state:begin", store.Params{"run_id": j.RunID}))
	})
}
