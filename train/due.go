package train

import (
	"context"

	"tracebook/features/attempts"
	"tracebook/internal/job"
	"tracebook/internal/registry"
)

// isDue says whether a model is worth training. It is not if its predecessor had the same data or, of a model of the
// attempts, nearly the same: a new model has every student scored and published again.
func isDue(ctx context.Context, j *job.Job, model registry.Model) (bool, error) {
	last, err := registry.PredecessorOf(ctx, j.DB, model)
	if err != nil || last.ID == 0 {
		return true, err
	}
	if last.Fingerprint == model.Fingerprint {
		j.Progress.Note("%s: the data and settings are those of model %d; not training again", model.Task, last.ID)
		return false, nil
	}
	if model.Task == registry.Grading {
		return true, nil
	}
	moved, err := attempts.LastMoved(ctx, j.DB)
	if err != nil || moved.Attempts == 0 || last.RunID < moved.Attempts ||
		model.Task == registry.Mastery && last.RunID < moved.Evidence {
		return true, err
	}
	j.Progress.Note("%s: little of the log has changed since model %d; not training again", model.Task, last.ID)
	return false, nil
}
