package train

import (
	"context"

	"tracebook/features"
	"tracebook/internal/job"
	"tracebook/internal/kt"
	"tracebook/internal/kt/models"
	"tracebook/internal/parallel"
	"tracebook/internal/store"
)

// trainTracer trains the tracing model and puts it in use, if the project has any attempts.
func trainTracer(ctx context.Context, j *job.Job) error {
	sequences, err := features.OpenSequences(ctx, j.DB)
	if err != nil || sequences.Totals.Attempts == 0 {
		return err
	}
	settings := j.Settings.Tracing
	model, err := models.New(settings.Model, &sequences.Catalog, settings.Seed)
	if err != nil {
		return err
	}
	var windows, validation []*kt.Window
	if err := sequences.Windows(ctx, j.DB, func(window *kt.Window) error {
		if sequences.IsHeldOut[window.Student] {
			validation = append(validation, window)
		} else {
			windows = append(windows, window)
		}
		return nil
	}); err != nil {
		return err
	}
	if len(windows) == 0 {
		windows, validation = validation, nil
	}

	pool := parallel.NewPool(j.Settings.Threads)
	defer pool.Close()
	epochs, err := fit(ctx, model, settings, pool, j.Progress, windows, validation)
	if err != nil {
		return err
	}
	j.Progress.Note("%s: %d attempts of %d students, best after epoch %d", settings.Model, sequences.Totals.Attempts, len(sequences.IsHeldOut), epochs)

	content, err := kt.Encode(settings.Model, model)
	if err != nil {
		return err
	}
	return j.DB.Transaction(ctx, func() error {
		id, err := j.DB.SaveModel(ctx, store.Model{
			Task: store.Tracing, Name: settings.Model, Settings: settings,
			Fingerprint: sequences.Totals.Fingerprint, RunID: j.RunID, Content: content,
		})
		if err != nil {
			return err
		}
		if err := j.DB.Exec(ctx, "insert into tracing_models values ($id, $last_attempt_id, $has_validation)",
			store.Params{"id": id, "last_attempt_id": sequences.Totals.LastAttemptID, "has_validation": len(validation) > 0}); err != nil {
			return err
		}
		return j.DB.SaveMetrics(ctx, id, []store.Metric{{Split: "fit", Name: "epochs", Value: float64(epochs)}})
	})
}
