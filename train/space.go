package train

import (
	"context"
	"fmt"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/zeebo/xxh3"

	"tracebook/features"
	"tracebook/internal/job"
	"tracebook/internal/lsa"
	"tracebook/internal/parallel"
	"tracebook/internal/store"
)

// trainSpace builds the semantic space and puts it in use, if the project has text or settings that
// the last training lacked.
func trainSpace(ctx context.Context, j *job.Job) error {
	corpus, err := features.Corpus(ctx, j.DB)
	if err != nil || corpus.Matrix.Rows == 0 {
		return err
	}
	settings := j.Settings.Grading
	settings.Language = corpus.Language
	stored := store.Model{Task: store.Grading, Name: "lsa", Settings: settings, Fingerprint: corpusFingerprint(corpus), RunID: j.RunID}
	if repeats, err := isRepeat(ctx, j, stored); err != nil || repeats {
		return err
	}
	pool := parallel.NewPool(j.Settings.Threads)
	defer pool.Close()
	space, captured, err := lsa.Build(ctx, pool, corpus, j.Settings.Grading.Dimensions)
	if err != nil {
		return err
	}
	j.Progress.Note("semantic space: %d texts, %d terms, %d dimensions", corpus.Matrix.Rows, len(corpus.Terms), space.Dimensions())

	stored.Content = space.Encode()
	return j.DB.Transaction(ctx, func() error {
		decision, err := install(ctx, j, stored, store.Decision{Verdict: store.Promoted, Reason: "a semantic space follows its texts and settings"})
		if err != nil {
			return err
		}
		return j.DB.SaveMetrics(ctx, decision.ModelID, []store.Metric{
			{Split: "fit", Name: "dimensions", Value: float64(space.Dimensions())},
			{Split: "fit", Name: "variance_captured", Value: captured, Reason: "no term tells one text from another"},
		})
	})
}

func corpusFingerprint(corpus lsa.Corpus) string {
	hash := xxh3.New() // whose writes never fail
	_, _ = fmt.Fprintln(hash, corpus.Terms, corpus.Matrix.Starts)
	_, _ = hash.Write(arrow.GetBytes(corpus.Matrix.Columns))
	_, _ = hash.Write(arrow.GetBytes(corpus.Matrix.Values))
	return fmt.Sprintf("%016x", hash.Sum64())
}
