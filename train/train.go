// Package train fits the tracing model, the semantic space and the mastery filter, stores them, and decides which
// are in use.
package train

import (
	"context"

	"tracebook/features/attempts"
	"tracebook/internal/job"
	"tracebook/internal/registry"
	"tracebook/internal/store"
)

// Run trains each model that the project has new data or settings for, and decides whether to use it.
func Run(ctx context.Context, j *job.Job) error {
	if err := RunExportable(ctx, j); err != nil {
		return err
	}
	if hasRatings, err := store.Row[bool](ctx, j.DB, "grading/answers:any_rating"); err != nil || !hasRatings {
		return err // with nothing to learn, no answer need be read before it is scored
	}
	return fitHead(ctx, j)
}

// RunExportable is Run for the models that a file can take to another project.
func RunExportable(ctx context.Context, j *job.Job) error {
	var filter *registry.Model
	if err := attempts.SideBySide(ctx, j, trainTracer, func(ctx context.Context, j *job.Job) (err error) {
		filter, err = fitMastery(ctx, j)
		return err
	}); err != nil {
		return err
	}
	if err := trainSpace(ctx, j); err != nil {
		return err
	}
	return installMastery(ctx, j, filter)
}

// AfterScoring records the night's drift, unless training has, and prunes old models.
func AfterScoring(ctx context.Context, j *job.Job) error {
	if err := measureScoredDrift(ctx, j); err != nil {
		return err
	}
	return registry.Prune(ctx, j.DB, j.Settings.Keep.Models)
}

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
