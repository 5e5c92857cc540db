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

var tracingScores = studentScores{
	registry.Tracing, "scores/tracing:students_to_score", "scores/tracing:set_model",
	"scores/tracing:discard_stale", "scores/tracing:discard_all", findGrown,
}

func findGrown(ctx context.Context, db *store.DB) (map[int32]int32, error) {
	if err := db.BuildTemporary(ctx, "scores/tracing:grown_students"); err != nil {
		return nil, err
	}
	rows, err := store.Rows[struct{ StudentKey, KeptAttempts int32 }](ctx, db, "scores/tracing:kept")
	kept := make(map[int32]int32, len(rows))
	for _, row := range rows {
		kept[row.StudentKey] = row.KeptAttempts
	}
	return kept, err
}

// scoreAttempts brings attempt_scores up to date with the attempts and the
// tracing model in use.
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
	return tracingScores.renew(ctx, j, id, nil, func(writer *store.DB, due dueScores) error {
		if id == 0 {
			return nil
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
		j.Progress.Note("students scored: %d, with %d kept as they were", len(due.Students),
			len(sequences.Students)-len(due.Students))
		if len(due.Students) == 0 && due.Discarded == 0 {
			return nil
		}
		return measureTracing(ctx, writer, id, due.Discarded == 0 && !due.isAfresh())
	})
}

// predict streams the due students' windows past a predictor on each thread.
func predict(ctx context.Context, j *job.Job, sequences *attempts.Sequences, model tracing.Model, writer *store.DB,
	due dueScores,
) error {
	var predictors []scorer[*tracing.Window]
	for worker := range j.Settings.Threads {
		tracer := tracing.Tracer{Catalog: &sequences.Catalog, Pass: model.NewPass(worker)}
		predictors = append(predictors, &predictor{students: sequences.Students, kept: due.kept, tracer: tracer})
	}
	measure := func(w *tracing.Window) (int, bool) { return len(w.Steps) - w.WarmUp, w.FirstAttempt == 1 }
	return stream[*tracing.Window]{sequences.Windows, measure, sequences.SliceSize}.score(ctx, writer, predictors, due,
		func(done int) { j.Progress.Advance("scoring attempts", done, due.Size) })
}

// predictor makes one worker's rows of attempt_scores.
type predictor struct {
	students []attempts.Student
	kept     map[int32]int32
	tracer   tracing.Tracer
	rows     []attemptScore
}

type attemptScore struct {
	StudentCode   int64
	AttemptNumber int32
	Logit         float32
}

func (p *predictor) score(windows []*tracing.Window) int {
	p.tracer.Trace(windows, func(a *tracing.Traced) {
		if a.AttemptNumber > p.kept[a.Student] {
			p.rows = append(p.rows, attemptScore{p.students[a.Student].Code, a.AttemptNumber, a.Logit})
		}
	})
	return len(p.rows)
}

func (p *predictor) moveTo(ctx context.Context, db *store.DB) error {
	return move(ctx, db, "attempt_scores", &p.rows)
}
