// Package terms makes the log-entropy matrix of the corpus, the script and the answers.
package terms

import (
	"context"

	"tracebook/internal/job"
	"tracebook/internal/store"
	"tracebook/sql"
)

const (
	// mostTerms bounds the space, and with it the SVD's memory, each stored model and the tutor's start.
	mostTerms = 50_000
	// manyTexts is the size from which a few new answers are not worth new terms and a new space.
	manyTexts = 50_000
)

// Build makes term_counts and terms from the corpus, the script and the answers.
func Build(ctx context.Context, j *job.Job) error {
	language := j.Settings.Grading.Language
	canWait, err := store.SelectOne[bool](ctx, j.DB, sql.Text("features/terms_can_wait"), store.Params{"language": language, "many_texts": manyTexts})
	if err != nil || canWait {
		return err
	}
	tables := store.Materialized{Name: "terms", Sources: "features/text_sources", Settings: language}
	return tables.Refresh(ctx, j.DB, func() error {
		if err := buildTermsOf(ctx, j, j.DB.Build, "features/texts", nil); err != nil {
			return err
		}
		return j.DB.Exec(ctx, `
			update tokenized_texts
			set last_row_id = (select coalesce(max(row_id), -1) from answers), fingerprint = texts_fingerprint(null)`)
	})
}

// buildTermsOf makes the tables, by build, from the texts that a query selects.
func buildTermsOf(ctx context.Context, j *job.Job, build func(context.Context, string, ...store.Params) error, textsQuery string, textsParams store.Params) error {
	if err := j.DB.Exec(ctx, `
			create temp table tokens (text_number integer, stem_number integer);
			create temp table stems (stem_number integer, stem text, standing integer)`); err != nil {
		return err
	}
	texts, err := tokenize(ctx, j, textsQuery, textsParams)
	if err != nil {
		return err
	}
	params := store.Params{"texts": texts, "most_terms": mostTerms, "language": j.Settings.Grading.Language}
	for _, query := range []string{"features/term_counts", "features/terms"} {
		if err := build(ctx, query, params); err != nil {
			return err
		}
	}
	return j.DB.Exec(ctx, `
			drop table tokens;
			drop table stems;
			delete from tokenized_texts;
			insert into tokenized_texts (language, texts) select $language, $texts where $texts > 0`, params)
}
