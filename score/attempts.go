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
	"tracebook/internal/store"
)

const (
	shareSteps  = 2048   // a worker takes whole students, with about so many steps, at a time
	appendSteps = 16_384 // enough that an append's fixed cost is lost
)

// scoreAttempts brings attempt_scores and mastery_scores up to date with the attempts and the
// tracing model in use. A student is scored whole or not at all.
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
	var stored kt.Stored
	if id != 0 {
		if stored, err = kt.Decode(content); err != nil {
			return fmt.Errorf("model %d: %w", id, err)
		}
	}
	writer, err := j.DB.Connect()
	if err != nil {
		return err
	}
	defer writer.Close()
	return writer.Transaction(ctx, func() error {
		levels := j.Settings.Mastery
		if err := writer.Exec(ctx, `
			truncate tracing_scored;
			insert into tracing_scored values ($id, $min_attempts, $struggling_below, $mastered_from)`,
			store.Params{"id": id, "min_attempts": levels.MinAttempts, "struggling_below": levels.StrugglingBelow, "mastered_from": levels.MasteredFrom},
		); err != nil {
			return err
		}
		due, err := discardStaleScores(ctx, writer, id)
		if err != nil || id == 0 {
			return err
		}
		if len(due.Students) > 0 {
			tracers, err := loadTracers(ctx, j, sequences, id, stored)
			if err != nil {
				return fmt.Errorf("preparing model %d: %w", id, err)
			}
			if err := trace(ctx, j, sequences, tracers, writer, due); err != nil {
				return err
			}
		}
		if err := sequences.Discard(ctx); err != nil {
			return err
		}
		j.Progress.Note("students scored: %d, with %d kept as they were", len(due.Students), len(sequences.Students)-len(due.Students))
		if len(due.Students) == 0 && due.Discarded == 0 {
			return nil
		}
		return measureTracing(ctx, writer, id)
	})
}

// loadTracers gives each thread a tracer of a stored model.
func loadTracers(ctx context.Context, j *job.Job, sequences *features.Sequences, id int, stored kt.Stored) (tracers []*kt.Tracer, err error) {
	model, _, err := sequences.LoadModel(ctx, id, stored)
	if err != nil {
		return nil, err
	}
	for worker := range j.Settings.Threads {
		tracers = append(tracers, kt.NewTracer(&sequences.Catalog, model.NewPass(worker), &stored.Mastery))
	}
	return tracers, nil
}

// trace streams the windows past the tracers, which take turns to append what they find.
func trace(ctx context.Context, j *job.Job, sequences *features.Sequences, tracers []*kt.Tracer, writer *store.DB, due dueScores) error {
	group, ctx := errgroup.WithContext(ctx)
	work := make(chan []*kt.Window, sequences.SliceSize/2/shareSteps) // work for the tracers while the next slice is made
	group.Go(func() error {
		defer close(work)
		return readWindows(ctx, j, sequences, work, due)
	})
	var turn sync.Mutex
	for _, tracer := range tracers {
		group.Go(func() error {
			found := traces{sequences: sequences}
			save := func() error {
				turn.Lock()
				defer turn.Unlock()
				return found.moveTo(ctx, writer)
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

func readWindows(ctx context.Context, j *job.Job, sequences *features.Sequences, work chan<- []*kt.Window, due dueScores) error {
	var windows []*kt.Window
	var steps, done int
	send := func() error {
		select {
		case work <- windows:
		case <-ctx.Done():
		}
		windows, steps, done = nil, 0, done+steps
		j.Progress.Advance("scoring attempts", done, due.Attempts)
		return ctx.Err()
	}
	if err := sequences.Windows(ctx, due.Students, func(window *kt.Window) (err error) {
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
