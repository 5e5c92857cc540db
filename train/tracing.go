package train

import (
	"context"

	"github.com/dustin/go-humanize/english"

	"tracebook/features/attempts"
	"tracebook/internal/job"
	"tracebook/internal/numeric/parallel"
	"tracebook/internal/registry"
	"tracebook/internal/store"
	"tracebook/models/tracing"
	"tracebook/models/tracing/architectures"
	"tracebook/models/tracing/training"
)

// trainTracer trains the tracing model if the project has attempts or settings that the last
// training lacked, and puts it in use if it is no worse.
func trainTracer(ctx context.Context, j *job.Job) error {
	totals, err := attempts.ReadTotals(ctx, j.DB)
	if err != nil || totals.Attempts == 0 {
		return err
	}
	settings := j.Settings.Tracing
	stored := registry.Model{Task: registry.Tracing, Name: settings.Model, Settings: settings, Fingerprint: totals.Fingerprint}
	if due, err := isDue(ctx, j, stored); err != nil || !due {
		return err
	}
	sequences, err := attempts.OpenSequences(ctx, j.DB)
	if err != nil {
		return err
	}
	split := sequences.SplitNow()
	pool := parallel.NewPool(j.Settings.Threads)
	defer pool.Close()
	folds := sequences.Folds(split)
	old, err := measureIncumbent(ctx, j, sequences, folds, pool) // first, so that scoring finds the new model's counts
	if err == nil && old.id != 0 {
		sequences, err = attempts.OpenSequences(ctx, j.DB)
	}
	if err != nil {
		return err
	}

	model, seed, err := startingModel(ctx, j, stored, sequences)
	if err != nil {
		return err
	}
	if err := training.CheckMemory(model, pool.Workers(), job.GoMemory()); err != nil {
		return err
	}
	var ease tracing.Ease
	if model.Recipe.NeedsCounts {
		if ease, err = sequences.LearnEase(ctx, sequences.Everyone(), folds); err != nil {
			return err
		}
	}
	rounds, validation, err := prepareRounds(ctx, sequences, folds, seed)
	if err != nil {
		return err
	}
	epochs, learned, err := training.Fit(ctx, model, training.Settings(settings), pool, rounds, validation,
		j.Progress.Advance)
	if err != nil {
		return err
	}
	j.Progress.Note("%s: %s of %s, best in epoch %d, after learning from %s", settings.Model,
		english.Plural(sequences.Totals.Attempts, "attempt", ""), english.Plural(len(folds), "student", ""), epochs,
		english.Plural(learned, "attempt", ""))

	decision := old.judge(model, pool, validation)
	if stored.Content, err = tracing.Encode(model, ease); err != nil {
		return err
	}
	return j.DB.Transaction(ctx, func() error {
		if err := saveDrift(ctx, j, old.id, &old.arrivals); err != nil {
			return err
		}
		if decision, err = registry.Install(ctx, j, stored, decision); err != nil {
			return err
		}
		if err := warnIfWorse(ctx, j, decision); err != nil {
			return err
		}
		if err := j.DB.Run(ctx, "registry/models:add_split", store.Params{
			"id": decision.ModelID, "last_attempt_id": split.LastAttemptID, "has_validation": split.HasValidation,
		}); err != nil {
			return err
		}
		return registry.SaveMetrics(ctx, j.DB, decision.ModelID,
			[]registry.Metric{{Split: "fit", Name: "epochs", Value: float64(epochs)}})
	})
}

// continuedRate is the share of its first learning rate that a trained model can take without forgetting.
const continuedRate = 0.3

// startingModel is untrained, unless the log is large and the last training gave the model in use. Training then goes on
// from that one, with the students in another order. So a continued model that loses is followed by a fresh one.
func startingModel(ctx context.Context, j *job.Job, next registry.Model, sequences *attempts.Sequences,
) (model tracing.Model, seed uint64, err error) {
	seed = j.Settings.Tracing.Seed
	last, err := registry.PredecessorOf(ctx, j.DB, next)
	if err != nil {
		return model, seed, err
	}
	if sequences.Totals.Attempts < attempts.LargeLog || !last.IsInUse || last.RunID == 0 {
		model, err = architectures.New(next.Name, &sequences.Catalog, seed)
		return model, seed, err
	}
	_, stored, err := registry.Load(ctx, j.DB, registry.Tracing, tracing.Decode)
	if err != nil {
		return model, seed, err
	}
	j.Progress.Note("%s: continuing from model %d", next.Name, last.ID)
	model, err = architectures.Load(stored, &sequences.Catalog)
	model.Recipe.LearningRate *= continuedRate
	return model, seed + uint64(last.ID), err
}
