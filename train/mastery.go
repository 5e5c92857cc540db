package train

import (
	"context"

	"tracebook/features"
	"tracebook/internal/job"
	"tracebook/internal/numeric/parallel"
	"tracebook/internal/store"
	"tracebook/models/tracing/mastery"
)

// trainMastery fits the filter and puts it in use.
func trainMastery(ctx context.Context, j *job.Job) error {
	fitted, err := fitMastery(ctx, j)
	if err != nil {
		return err
	}
	return installMastery(ctx, j, fitted)
}

// fitMastery fits the filter afresh, or returns nil if the project has no new evidence.
func fitMastery(ctx context.Context, j *job.Job) (*store.Model, error) {
	evidence, err := features.OpenEvidence(ctx, j)
	if err != nil || len(evidence.Students) == 0 {
		return nil, err
	}
	stored := &store.Model{
		Task: store.Mastery, Name: "filter", Settings: map[string]string{"timezone": j.Settings.Timezone},
		Fingerprint: evidence.Fingerprint, RunID: j.RunID,
	}
	if repeats, err := isRepeat(ctx, j, *stored); err != nil || repeats {
		return nil, err
	}
	sample := mastery.NewSample(evidence.Catalog)
	if err := evidence.Histories(ctx, evidence.Sample(), func(h features.History) error {
		sample.Add(h.Student.Code, h.Observations)
		return nil
	}); err != nil {
		return nil, err
	}
	pool := parallel.NewPool(j.Settings.Threads)
	defer pool.Close()
	model, err := sample.Fit(ctx, pool)
	if err == nil {
		stored.Content, err = model.Encode()
	}
	return stored, err
}

// installMastery always replaces the old filter, so that mastery depends on the files alone and not on the nights before.
func installMastery(ctx context.Context, j *job.Job, fitted *store.Model) error {
	if fitted == nil {
		return nil
	}
	return j.DB.Transaction(ctx, func() error {
		_, err := install(ctx, j, *fitted, store.Decision{Verdict: store.Promoted, Reason: "it has the latest evidence"})
		return err
	})
}
