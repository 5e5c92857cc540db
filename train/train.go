// Package train fits the tracing model and the semantic space, and stores them.
package train

import (
	"context"

	"tracebook/internal/job"
)

// Run trains each model that the project has data for, and puts it in use.
func Run(ctx context.Context, j *job.Job) error {
	if err := trainTracer(ctx, j); err != nil {
		return err
	}
	return trainSpace(ctx, j)
}
