// Package score makes predictions, mastery and grades with the models in use.
package score

import (
	"context"

	"tracebook/features/attempts"
	"tracebook/internal/job"
	"tracebook/internal/store"
)

// Run scores the students and the answers that have changed, and all students under a new model.
func Run(ctx context.Context, j *job.Job) error {
	if err := attempts.SideBySide(ctx, j, scoreAttempts, scoreMastery); err != nil {
		return err
	}
	if hasWriting, err := store.Row[bool](ctx, j.DB, "grading/answers:has_writing"); err != nil || !hasWriting {
		return err
	}
	if err := scoreAnswers(ctx, j); err != nil {
		return err
	}
	return reviewGrades(ctx, j)
}

// DiscardGrades makes the next Run grade every answer anew.
func DiscardGrades(ctx context.Context, j *job.Job) error {
	return j.DB.Transaction(ctx, func() error {
		return j.DB.Run(ctx, "grading/grades:discard_all")
	})
}
