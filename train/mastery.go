package train

import (
	"context"

	"tracebook/features"
	"tracebook/internal/job"
	"tracebook/internal/parallel"
	"tracebook/internal/store"
	"tracebook/models/tracing/mastery"
)

// fitMastery fits the filter afresh if the project has new evidence. The new one always replaces the old,
// so that mastery depends on the files alone and not on the nights before.
func fitMastery(ctx context.Context, j *job.Job) error {
	evidence, err := features.OpenEvidence(ctx, j)
	if err != nil || len(evidence.Students) == 0 {
		return err
	}
	stored := store.Model{
		Task: store.Mastery, Name: "filter", Settings: map[string]string{"timezone": j.Settings.Timezone},
		Fingerprint: evidence.Fingerprint, RunID: j.RunID,
	}
	if repeats, err := isRepeat(ctx, j, stored); err != nil || repeats {
		return err
	}
	sample := mastery.NewSample(evidence.Catalog)
	if err := evidence.Histories(ctx, evidence.Sample(), func(h features.History) error {
		sample.Add(h.Student.Code, h.Observations)
		return nil
	}); err != nil {
		return err
	}
	pool := parallel.NewPool(j.Settings.Threads)
	defer pool.Close()
	model, err := sample.Fit(ctx, pool)
	if err != nil {
		return err
	}
	if stored.Content, err = model.Encode(); err != nil {
		return err
	}
	return j.DB.Transaction(ctx, func() error {
		_, err := install(ctx, j, stored, store.Decision{Verdict: store.Promoted, Reason: "it has the latest evidence"})
		return err
	})
}
