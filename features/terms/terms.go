// Package terms makes the log-entropy matrix of the corpus, the script and the answers.
package terms

import (
	"cmp"
	"context"
	"strings"

	"tracebook/internal/job"
	"tracebook/internal/store"
	"tracebook/models/grading/lsa"
)

const (
	// mostTerms bounds the space, and with it the SVD's memory, each stored model and the tutor's start.
	mostTerms = 50_000
	// manyTexts is the size from which a few new answers are not worth new terms and a new space.
	manyTexts = 50_000
)

// tables names the two that hold a matrix, and the SQL that makes them empty.
type tables struct{ counts, terms, begin string }

var (
	projectTables = tables{"term_counts", "terms", "terms/matrix:begin"}
	sampleTables  = tables{"sample_counts", "sample_terms", "terms/matrix:begin_sample"}
)

// Build makes term_counts and terms from the corpus, the script and the answers.
func Build(ctx context.Context, j *job.Job) error {
	params := store.Params{"language": j.Settings.Grading.Language}
	last, err := store.Row[Matrix](ctx, j.DB, "terms/matrix:recorded")
	canWait := false
	if err == nil && last.Texts >= manyTexts {
		canWait, err = store.Row[bool](ctx, j.DB, "terms/terms_can_wait", params)
	}
	if err != nil || canWait {
		return err
	}
	stored := store.Materialized{Name: "terms", Sources: "terms/matrix:sources", Settings: j.Settings.Grading.Language}
	return stored.Refresh(ctx, j.DB, func() (err error) {
		if params["texts"], err = projectTables.fill(ctx, j, "terms/texts", nil); err != nil {
			return err
		}
		return j.DB.Run(ctx, "terms/matrix:record", params)
	})
}

// Sample is the script with some thirds of each subcorpus, and no answers.
type Sample struct {
	Seed                          uint32
	Specific                      []string // subfolders of the corpus, or "."; the others are general
	SpecificThirds, GeneralThirds int
}

// Corpus makes the sample's log-entropy matrix, in temporary tables.
func (s Sample) Corpus(ctx context.Context, j *job.Job, dimensions int) (corpus lsa.Corpus, err error) {
	texts, err := sampleTables.fill(ctx, j, "terms/sampled_texts", store.Params{
		"seed": s.Seed, "specific": strings.Join(s.Specific, "/"),
		"specific_thirds": s.SpecificThirds, "general_thirds": s.GeneralThirds,
	})
	if err != nil {
		return corpus, err
	}
	matrix, err := sampleTables.describe(ctx, j.DB, j.Settings.Grading.Language, texts)
	if err == nil {
		corpus, err = matrix.Corpus(ctx, j, dimensions)
	}
	return corpus, cmp.Or(err, j.DB.Drop(ctx, sampleTables.counts, sampleTables.terms))
}

// fill makes the matrix of the texts that a query selects, and returns how many have a word.
func (t tables) fill(ctx context.Context, j *job.Job, query string, params store.Params) (texts int, err error) {
	if err := cmp.Or(j.DB.Run(ctx, t.begin), j.DB.Run(ctx, "terms/matrix:begin_stems")); err != nil {
		return 0, err
	}
	if texts, err = tokenize(ctx, j, t.counts, query, params); err != nil {
		return 0, err
	}
	return texts, cmp.Or(
		j.DB.Insert(ctx, t.terms, "terms/terms", store.Params{"counts": t.counts, "texts": texts, "most_terms": mostTerms}),
		j.DB.Drop(ctx, "stems"))
}
