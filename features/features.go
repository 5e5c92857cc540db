// Package features runs the SQL that turns stored facts into what the models read: practice in
// package attempts, and text in package terms.
package features

import (
	"context"

	"tracebook/features/attempts"
	"tracebook/features/terms"
	"tracebook/internal/job"
)

// Run rebuilds the feature tables whose sources have changed.
func Run(ctx context.Context, j *job.Job) error {
	if err := j.SideBySide(ctx, j.Settings.Threads > 1, attempts.Build, terms.Build); err != nil {
		return err
	}
	return attempts.BuildEvidence(ctx, j)
}
