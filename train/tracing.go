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
	if err != nil {
		return err
	}
	if sequences.Totals.Attempts == 0 {
		return nil
	}
	settings, split := j.Settings.Tracing, sequences.SplitNow()
	folds := sequences.Folds(split)
	model, err := models.New(settings.Model, &sequences.Catalog, settings.Seed)
	if err != nil {
		return err
	}
	var ease kt.Ease
	if model.Recipe().NeedsCounts {
		if ease, err = sequences.LearnEase(ctx, folds); err != nil {
			return err
		}
	}
	windows, err := readWindows(ctx, sequences, folds)
	if err != nil {
		return err
	}

	pool := parallel.NewPool(j.Settings.Threads)
	defer pool.Close()
	result, err := fit(ctx, model, &sequences.Catalog, settings, pool, j.Progress, windows.fit, windows.validation)
	if err != nil {
		return err
	}
	j.Progress.Note("%s: %d attempts of %d students, best after epoch %d", settings.Model, sequences.Totals.Attempts, len(folds), result.epochs)

	content, err := kt.Encode(settings.Model, model, ease, result.mastery)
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
		if err := j.DB.Exec(ctx, "insert into tracing_models select $id, $last_attempt_id, $has_validation, list(traced_as) from concepts",
			store.Params{"id": id, "last_attempt_id": split.LastAttemptID, "has_validation": split.HasValidation}); err != nil {
			return err
		}
		return j.DB.SaveMetrics(ctx, id, []store.Metric{{Split: "fit", Name: "epochs", Value: float64(result.epochs)}})
	})
}

// foldedWindows are the windows by their students' part in training, each in order of student and attempt.
type foldedWindows struct{ fit, validation, unseen []*kt.Window }

func readWindows(ctx context.Context, sequences *features.Sequences, folds []int32) (windows foldedWindows, err error) {
	err = sequences.Windows(ctx, func(window *kt.Window) error {
		switch folds[window.Student] {
		case features.ValidationFold:
			windows.validation = append(windows.validation, window)
		case features.UnseenFold:
			windows.unseen = append(windows.unseen, window)
		default:
			windows.fit = append(windows.fit, window)
		}
		return nil
	})
	return windows, err
}
