package train

import (
	"context"

	"tracebook/features/attempts"
	"tracebook/internal/job"
	"tracebook/internal/numeric/parallel"
	"tracebook/internal/registry"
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
func fitMastery(ctx context.Context, j *job.Job) (*registry.Model, error) {
	fingerprint, err := attempts.EvidenceFingerprint(ctx, j.DB)
	if err != nil || fingerprint == "" {
		return nil, err
	}
	stored := &registry.Model{
		Task: registry.Mastery, Name: "filter", Settings: map[string]string{"timezone": j.Settings.Timezone},
		Fingerprint: fingerprint,
	}
	if due, err := isDue(ctx, j, *stored); err != nil || !due {
		return nil, err
	}
	evidence, err := attempts.OpenEvidence(ctx, j)
	if err != nil {
		return nil, err
	}
	sample := mastery.NewSample(evidence.Catalog)
	drawn := evidence.Draw(evidence.Everyone(), evidence.SliceSize)
	if err := evidence.Histories(ctx, drawn, func(h attempts.History) error {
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
func installMastery(ctx context.Context, j *job.Job, fitted *registry.Model) error {
	if fitted == nil {
		return nil
	}
	return j.DB.Transaction(ctx, func() error {
		_, err := registry.Install(ctx, j, *fitted,
			registry.Decision{Verdict: registry.Promoted, Reason: "it has the latest evidence"})
		return err
	})
}
