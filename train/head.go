package train

import (
	"context"

	"tracebook/features/answers"
	"tracebook/internal/job"
	"tracebook/internal/numeric/parallel"
	"tracebook/internal/registry"
	"tracebook/internal/store"
	"tracebook/models/grading"
)

// fitHead stores what the ratings teach, as the head of the space in use. It fits only for the answers that
// await a grade, so a head is void once anything that grades depend on has changed.
func fitHead(ctx context.Context, j *job.Job) error {
	files, err := answers.LanguageModel(ctx, j)
	if err != nil {
		return err
	}
	head := store.Materialized{
		Name: "grading head", Sources: "grading/answers:sources", Settings: []any{j.Settings.Grading, files != nil},
	}
	return head.Refresh(ctx, j.DB, func() error {
		pending, err := answers.ReadPending(ctx, j)
		if err != nil {
			return err
		}
		if len(pending.Answers) == 0 {
			return registry.SaveHead(ctx, j.DB, pending.SpaceID, nil)
		}
		pool := parallel.NewPool(j.Settings.Threads)
		defer pool.Close()
		model, err := grading.Fit(ctx, pool, pending.Dataset)
		if err != nil {
			return err
		}
		return registry.SaveHead(ctx, j.DB, pending.SpaceID, model.Encode())
	})
}
