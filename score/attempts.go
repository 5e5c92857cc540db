package score

import (
	"context"
	"errors"
	"fmt"

	"tracebook/features/attempts"
	"tracebook/internal/job"
	"tracebook/internal/registry"
	"tracebook/internal/store"
	"tracebook/models/tracing"
)

// scoreAttempts brings attempt_scores up to date with the attempts and the
// tracing model in use. A student is scored whole or not at all.
func scoreAttempts(ctx context.Context, j *job.Job) error {
	sequences, err := attempts.OpenSequences(ctx, j.DB)
	if err != nil {
		return err
	}
	id, stored, err := registry.Load(ctx, j.DB, registry.Tracing, tracing.Decode)
	if err != nil {
		return err
	}
	if id == 0 && sequences.Totals.Attempts > 0 {
		return errors.New("there are attempts but no tracing model yet; run once without --no-train")
	}
	writer, err := j.DB.Connect()
	if err != nil {
		return err
	}
	defer writer.Close()
	return writer.Transaction(ctx, func() error {
		if err := writer.Exec(ctx, "truncate tracing_scored; insert into tracing_scored values ($id)", store.Params{"id": id}); err != nil {
			return err
		}
		due, err := discardStaleScores(ctx, writer, tracingScores, fmt.Sprint(id))
		if err != nil || id == 0 {
			return err
		}
		if len(due.Students) > 0 {
			model, _, err := sequences.LoadModel(ctx, id, stored)
			if err != nil {
				return fmt.Errorf("preparing model %d: %w", id, err)
			}
			if err := predict(ctx, j, sequences, model, writer, due); err != nil {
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

// predict streams the due students' windows past a predictor on each thread.
func predict(ctx context.Context, j *job.Job, sequences *attempts.Sequences, model tracing.Model, writer *store.DB, due dueScores) error {
	var predictors []scorer[[]*tracing.Window]
	for worker := range j.Settings.Threads {
		predictors = append(predictors, &predictor{sequences: sequences, tracer: tracing.Tracer{Catalog: &sequences.Catalog, Pass: model.NewPass(worker)}})
	}
	return scoreShares(ctx, writer, predictors, sequences.SliceSize/2/shareSteps, func(ctx context.Context, send func([]*tracing.Window) error) error {
		var windows []*tracing.Window
		var steps, done int
		if err := sequences.Windows(ctx, due.Students, func(window *tracing.Window) (err error) {
			if window.FirstAttempt == 1 && steps >= shareSteps {
				windows, steps, done, err = nil, 0, done+steps, send(windows)
				j.Progress.Advance("scoring attempts", done, due.Size)
			}
			windows, steps = append(windows, window), steps+len(window.Steps)-window.WarmUp
			return err
		}); err != nil {
			return err
		}
		j.Progress.Advance("scoring attempts", due.Size, due.Size)
		return send(windows)
	})
}

// predictor makes one worker's rows of attempt_scores.
type predictor struct {
	sequences *attempts.Sequences
	tracer    tracing.Tracer

	students []int64
	attempts []int32
	logits   []float32
}

func (p *predictor) score(windows []*tracing.Window) int {
	p.tracer.Trace(windows, func(a *tracing.Traced) {
		p.students = append(p.students, p.sequences.Students[a.Student].Code)
		p.attempts, p.logits = append(p.attempts, a.AttemptNumber), append(p.logits, a.Logit)
	})
	return len(p.logits)
}

func (p *predictor) moveTo(ctx context.Context, db *store.DB) error {
	err := db.AppendInOrder(ctx, "attempt_scores", p.students, p.attempts, p.logits)
	p.students, p.attempts, p.logits = p.students[:0], p.attempts[:0], p.logits[:0]
	return err
}
