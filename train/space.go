package train

import (
	"context"
	"fmt"

	"tracebook/features/terms"
	"tracebook/internal/job"
	"tracebook/internal/numeric/parallel"
	"tracebook/internal/registry"
	"tracebook/models/grading/lsa"
)

// trainSpace builds the semantic space and puts it in use, if the project has text or settings that
// the last training lacked.
func trainSpace(ctx context.Context, j *job.Job) error {
	texts, err := terms.Texts(ctx, j.DB)
	if err != nil || texts.Texts == 0 {
		return err
	}
	settings := j.Settings.Grading
	settings.Language = texts.Language
	stored := registry.Model{Task: registry.Grading, Name: "lsa", Settings: settings, Fingerprint: texts.Fingerprint}
	if every := texts.Every(settings.Dimensions); every > 1 { // so that more memory brings a new space
		stored.Fingerprint += fmt.Sprint("/", every)
	}
	if due, err := isDue(ctx, j, stored); err != nil || !due {
		return err
	}
	corpus, err := texts.Corpus(ctx, j, settings.Dimensions)
	if err != nil {
		return err
	}
	pool := parallel.NewPool(j.Settings.Threads)
	defer pool.Close()
	space, captured, err := lsa.Build(ctx, pool, corpus, j.Settings.Grading.Dimensions)
	if err != nil {
		return err
	}
	j.Progress.Note("semantic space: %d texts, %d terms, %d dimensions",
		corpus.Matrix.Rows, len(corpus.Terms), space.Dimensions())

	const reason = "a semantic space follows its texts and settings"
	stored.Content = space.Encode()
	return j.DB.Transaction(ctx, func() error {
		decision, err := registry.Install(ctx, j, stored, registry.Decision{Verdict: registry.Promoted, Reason: reason})
		if err != nil {
			return err
		}
		return registry.SaveMetrics(ctx, j.DB, decision.ModelID, []registry.Metric{
			{Split: "fit", Name: "dimensions", Value: float64(space.Dimensions())},
			{Split: "fit", Name: "variance_captured", Value: captured, Reason: "no term tells one text from another"},
		})
	})
}
