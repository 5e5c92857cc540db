package job

import (
	"context"

	"golang.org/x/sync/errgroup"
)

// Step is some of a run's work.
type Step func(context.Context, *Job) error

// SideBySide does two steps, the second on a connection of its own. If they may overlap, each fills the other's serial
// parts.
func (j *Job) SideBySide(ctx context.Context, mayOverlap bool, first, second Step) (err error) {
	beside := *j
	if beside.DB, err = j.DB.Connect(); err != nil {
		return err
	}
	defer beside.DB.Close()
	group, ctx := errgroup.WithContext(ctx)
	if !mayOverlap || j.DB.HasNoLog {
		group.SetLimit(1)
	}
	group.Go(func() error { return first(ctx, j) })
	group.Go(func() error { return second(ctx, &beside) })
	return group.Wait()
}
