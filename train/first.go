package train

import (
	"context"

	"tracebook/internal/job"
	"tracebook/internal/store"
)

// RunFirst is Run for only those tasks that have no model in use yet.
func RunFirst(ctx context.Context, j *job.Job) error {
	for _, first := range []struct {
		task  store.Task
		train func(context.Context, *job.Job) error
	}{{store.Tracing, trainTracer}, {store.Grading, trainSpace}} {
		id, _, err := j.DB.ModelInUse(ctx, first.task)
		if err == nil && id == 0 {
			err = first.train(ctx, j)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
