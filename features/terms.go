package features

import (
	"context"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"tracebook/internal/job"
	"tracebook/internal/parallel"
	"tracebook/internal/store"
	"tracebook/internal/text"
	"tracebook/sql"
)

const (
	// mostTerms bounds the space, and with it the SVD's memory, each stored model and the tutor's start.
	mostTerms = 50_000
	// manyTexts is the size from which a few new answers are not worth new terms and a new space.
	manyTexts = 50_000
)

// buildTerms makes term_counts and terms from the corpus, the script and the answers.
func buildTerms(ctx context.Context, j *job.Job) error {
	language := j.Settings.Grading.Language
	canWait, err := store.SelectOne[bool](ctx, j.DB, sql.Text("features/terms_can_wait"), store.Params{"language": language, "many_texts": manyTexts})
	if err != nil || canWait {
		return err
	}
	product := Product{Name: "terms", Sources: "features/text_sources", Settings: language}
	return product.Update(ctx, j.DB, func() error {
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

// tokenShare is one worker's tokeniser, and its part of a batch of texts.
type tokenShare struct {
	tokenizer *text.Tokenizer
	common    []int32 // for each of the tokeniser's stems, its number among all workers'
	stems     []int32
	ends      []int // of each text in stems
}

// tokenize fills tokens and stems, and returns the number of texts that have a word. Stems are
// numbered in order of first appearance, whatever the number of threads.
func tokenize(ctx context.Context, j *job.Job, query string, params store.Params) (texts int32, err error) {
	reader, err := j.DB.Connect()
	if err != nil {
		return 0, err
	}
	defer reader.Close()
	pool := parallel.NewPool(j.Settings.Threads)
	defer pool.Close()
	shares := make([]tokenShare, pool.Workers())
	for i := range shares {
		shares[i].tokenizer = text.NewTokenizer(j.Settings.Grading.Language)
	}

	var stems text.Vocabulary
	var textNumbers, stemNumbers, standings []int32
	err = reader.Stream(ctx, sql.Text(query), func(batch arrow.RecordBatch) error {
		column := batch.Column(0).(*array.String)
		pool.Run(func(worker int) {
			share := &shares[worker]
			found, ends := share.stems[:0], share.ends[:0]
			for i, to := pool.Share(worker, column.Len()); i < to; i++ {
				found = share.tokenizer.AppendNumbers(found, text.Plain(column.Value(i)))
				ends = append(ends, len(found))
			}
			share.stems, share.ends = found, ends
		})
		textNumbers, stemNumbers = textNumbers[:0], stemNumbers[:0]
		textStandings := store.Numbers[int32](batch, 1)
		for i := range shares {
			share, start := &shares[i], 0
			for _, stem := range share.tokenizer.Stems.Words[len(share.common):] {
				share.common = append(share.common, stems.Add(stem))
			}
			standings = append(standings, make([]int32, len(stems.Words)-len(standings))...)
			for n, end := range share.ends {
				for _, stem := range share.stems[start:end] {
					textNumbers, stemNumbers = append(textNumbers, texts), append(stemNumbers, share.common[stem])
					standings[share.common[stem]] = max(standings[share.common[stem]], textStandings[n])
				}
				if end > start {
					texts, start = texts+1, end
				}
			}
			textStandings = textStandings[len(share.ends):]
		}
		return j.DB.Append(ctx, "tokens", textNumbers, stemNumbers)
	}, params)
	if err != nil {
		return 0, err
	}
	stemNumbers = stemNumbers[:0]
	for number := range stems.Words {
		stemNumbers = append(stemNumbers, int32(number))
	}
	return texts, j.DB.Append(ctx, "stems", stemNumbers, stems.Words, standings)
}
