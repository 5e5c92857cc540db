// Package score makes predictions, mastery and grades with the models in use.
package score

import (
	"context"

	"tracebook/internal/job"
)

// Run scores every attempt and every answer.
func Run(ctx context.Context, j *job.Job) error {
	if err := scoreAttempts(ctx, j); err != nil {
		return err
	}
	return scoreAnswers(ctx, j)
}
