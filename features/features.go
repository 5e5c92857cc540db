// Package features runs the SQL that turns stored facts into what the models read, and streams
// the result to them.
package features

import (
	"context"

	"tracebook/internal/job"
)

// Run rebuilds every feature table.
func Run(ctx context.Context, j *job.Job) error {
	if err := buildAttempts(ctx, j); err != nil {
		return err
	}
	return buildTerms(ctx, j)
}
