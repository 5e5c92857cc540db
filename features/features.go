// Package features runs the SQL that turns stored facts into what the models read, and streams
// the result to them.
package features

import (
	"context"

	"golang.org/x/sync/errgroup"

	"tracebook/internal/job"
)

// Run rebuilds the feature tables whose sources have changed.
// Attempts and texts go side by side, each filling the other's serial steps.
func Run(ctx context.Context, j *job.Job) (err error) {
	beside := *j
	if beside.DB, err = j.DB.Connect(); err != nil {
		return err
	}
	defer beside.DB.Close()
	group, sideCtx := errgroup.WithContext(ctx)
	group.SetLimit(j.Settings.Threads)
	group.Go(func() error { return buildAttempts(sideCtx, j) })
	group.Go(func() error { return buildTerms(sideCtx, &beside) })
	if err := group.Wait(); err != nil {
		return err
	}
	return buildEvidence(ctx, j)
}
