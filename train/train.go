// Package train fits the tracing model, the semantic space and the mastery filter, stores them, and decides which
// are in use.
package train

import (
	"context"

	"tracebook/features/attempts"
	"tracebook/internal/job"
	"tracebook/internal/registry"
)

// Run trains each model that the project has new data or settings for, and decides whether to use it.
func Run(ctx context.Context, j *job.Job) error {
	if err := RunExportable(ctx, j); err != nil {
		return err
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
