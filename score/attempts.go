package score

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"golang.org/x/sync/errgroup"

	"tracebook/features"
	"tracebook/internal/job"
	"tracebook/internal/kt"
	"tracebook/internal/kt/models"
	"tracebook/internal/store"
)

const (
	shareSteps  = 2048   // a worker takes whole students, with about so many steps, at a time
	appendSteps = 16_384 // enough that an append's fixed cost is lost
)

// scoreAttempts fills attempt_scores and mastery_scores with the tracing model in use.
func scoreAttempts(ctx context.Context, j *job.Job) error {
	sequences, err := features.OpenSequences(ctx, j.DB)
	if err != nil {
		return err
	}
	defer sequences.Close()
	id, content, err := j.DB.ModelInUse(ctx, store.Tracing)
	if err != nil {
		return err
	}
	if id == 0 && sequences.Totals.Attempts > 0 {
		return errors.New("there are attempts but no tracing model yet; run once without --no-train")
	}
	return j.DB.Transaction(ctx, func() error {
		levels := j.Settings.Mastery
		if err := j.DB.Exec(ctx, `
			truncate attempt_scores; truncate mastery_scores; truncate tracing_scored;
			insert into tracing_scored values ($id, $min_attempts, $struggling_below, $mastered_from)`,
			store.Params{"id": id, "min_attempts": levels.MinAttempts, "struggling_below": levels.StrugglingBelow, "mastered_from": levels.MasteredFrom},
		); err != nil || id == 0 {
			return err
		}
		model, err := loadTracer(ctx, j, sequences, id, content)
		if err != nil {
			return fmt.Errorf("preparing model %d: %w", id, err)
		}
		if err := trace(ctx, j, sequences, model); err != nil {
			return err
		}
		return measureTracing(ctx, j, id)
	})
}

// loadTracer fits a stored model to tonight's attempts, and their windows to it.
func loadTracer(ctx context.Context, j *job.Job, sequences *features.Sequences, id int, content []byte) (kt.Model, error) {
	stored, err := kt.Decode(content)
	if err != nil {
		return nil, err
	}
	model, err := models.Load(stored, &sequences.Catalog)
	if err != nil || !model.Recipe().NeedsCounts {
		return model, err
	}
	split, err := store.SelectOne[features.Split](ctx, j.DB,
		"select last_attempt_id, has_validation from tracing_models where model_id = $id", store.Params{"id": id})
	if err != nil {
		return nil, err
	}
	return model, sequences.UseEase(ctx, sequences.Folds(split), stored.Ease)
}

// trace streams the windows past the workers, who append what they find.
func trace(ctx context.Context, j *job.Job, sequences *features.Sequences, model kt.Model) error {
	group, ctx := errgroup.WithContext(ctx)
	work := make(chan []*kt.Window, 4*j.Settings.Threads)
	group.Go(func() error {
		defer close(work)
		return readWindows(ctx, j, sequences, work)
	})
	var connection sync.Mutex
	for worker := range j.Settings.Threads {
		group.Go(func() error {
			tracer, found := kt.NewTracer(&sequences.Catalog, model.NewPass(worker), true), traces{}
			save := func() error {
				connection.Lock()
				defer connection.Unlock()
				return found.moveTo(ctx, j.DB)
			}
			for windows := range work {
				if tracer.Trace(windows, found.add); len(found.logits) >= appendSteps {
					if err := save(); err != nil {
						return err
					}
				}
			}
			return save()
		})
	}
	return group.Wait()
}

func readWindows(ctx context.Context, j *job.Job, sequences *features.Sequences, work chan<- []*kt.Window) error {
	var windows []*kt.Window
	var steps, done int
	send := func() error {
		select {
		case work <- windows:
		case <-ctx.Done():
		}
		windows, steps, done = nil, 0, done+steps
		j.Progress.Advance("scoring attempts", done, sequences.Totals.Attempts)
		return ctx.Err()
	}
	if err := sequences.Windows(ctx, func(window *kt.Window) (err error) {
		if window.FirstAttempt == 1 && steps >= shareSteps {
			err = send()
		}
		windows, steps = append(windows, window), steps+len(window.Steps)-window.WarmUp
		return err
	}); err != nil {
		return err
	}
	return send()
}
