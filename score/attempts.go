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
	passSteps   = 512    // few enough that a pass stays in cache
	appendSteps = 16_384 // enough that an append's fixed cost is lost
)

// scoreAttempts fills attempt_scores and mastery_scores with the tracing model in use.
func scoreAttempts(ctx context.Context, j *job.Job) error {
	sequences, err := features.OpenSequences(ctx, j.DB)
	if err != nil {
		return err
	}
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
		model, err := models.Load(content, &sequences.Catalog)
		if err != nil {
			return fmt.Errorf("cannot read model %d: %w", id, err)
		}
		if err := trace(ctx, j, sequences, model); err != nil {
			return err
		}
		return measureTracing(ctx, j, id)
	})
}

// trace streams the windows past the workers, who append what they find.
func trace(ctx context.Context, j *job.Job, sequences *features.Sequences, model kt.Model) error {
	group, ctx := errgroup.WithContext(ctx)
	work := make(chan []*kt.Window, 16*j.Settings.Threads)
	group.Go(func() error {
		defer close(work)
		return readWindows(ctx, j, sequences, work)
	})
	var connection sync.Mutex
	for worker := range j.Settings.Threads {
		group.Go(func() error {
			pass, found := model.NewPass(worker), traces{catalog: &sequences.Catalog}
			save := func() error {
				connection.Lock()
				defer connection.Unlock()
				return found.moveTo(ctx, j.DB)
			}
			for windows := range work {
				if found.add(pass, windows); len(found.logits) >= appendSteps {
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
	reader, err := j.DB.Connect()
	if err != nil {
		return err
	}
	defer reader.Close()
	var windows []*kt.Window
	var steps, done int
	return sequences.Windows(ctx, reader, func(window *kt.Window) error {
		windows, steps, done = append(windows, window), steps+len(window.Steps), done+len(window.Steps)-window.WarmUp
		if steps < passSteps && done < sequences.Totals.Attempts {
			return nil
		}
		select {
		case work <- windows:
		case <-ctx.Done():
			return ctx.Err()
		}
		windows, steps = nil, 0
		j.Progress.Advance("scoring attempts", done, sequences.Totals.Attempts)
		return nil
	})
}
