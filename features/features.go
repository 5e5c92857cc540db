// Package features runs the SQL that turns stored facts into what the models read, and streams
// the result to them.
package features

import (
	"context"

	"tracebook/internal/job"
)

// Run rebuilds the feature tables whose sources have changed.
func Run(ctx context.Context, j *job.Job) error {
	if err := j.SideBySide(ctx, j.Settings.Threads > 1, buildAttempts, buildTerms); err != nil {
		return err
	}
	return buildEvidence(ctx, j)
}
