package train

import (
	"context"

	"tracebook/internal/job"
	"tracebook/internal/registry"
)

// RunFirst is Run for a tracing model or a semantic space that is not there yet.
func RunFirst(ctx context.Context, j *job.Job) error {
	if err := trainIfMissing(ctx, j, registry.Tracing, trainTracer); err != nil {
		return err
	}
	return trainIfMissing(ctx, j, registry.Grading, trainSpace)
}

// BeforeScoring fits a first mastery filter, even on a night without training. A project may have
// only the other models, by import or from a release that had no filter, and this one is quick to fit.
// It fits the grading head too, so that ratings count on any night.
func BeforeScoring(ctx context.Context, j *job.Job) error {
	if err := trainIfMissing(ctx, j, registry.Mastery, trainMastery); err != nil {
		return err
	}
	return fitHead(ctx, j)
}

func trainIfMissing(ctx context.Context, j *job.Job, task registry.Task, train job.Step) error {
	if id, err := registry.InUse(ctx, j.DB, task); err != nil || id != 0 {
		return err
	}
	return train(ctx, j)
}
