package features

import (
	"context"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"tracebook/internal/job"
	"tracebook/internal/lsa"
	"tracebook/internal/parallel"
	"tracebook/internal/store"
	"tracebook/internal/svd"
	"tracebook/internal/text"
	"tracebook/sql"
)

// buildTerms makes term_counts and terms from the corpus, the script and the answers.
func buildTerms(ctx context.Context, j *job.Job) error {
	product := Product{Name: "terms", Sources: "features/text_sources", Settings: j.Settings.Grading.Language}
	return product.Update(ctx, j.DB, func() error { return buildTermsOf(ctx, j, j.DB.Build, "features/texts", nil) })
}

// buildTermsOf makes the tables, by build, from the texts that a query selects.
func buildTermsOf(ctx context.Context, j *job.Job, build func(context.Context, string, ...store.Params) error, textsQuery string, textsParams store.Params) error {
	if err := j.DB.Exec(ctx, `
			create temp table tokens (text_number integer, stem_number integer);
			create temp table stems (stem_number integer, stem text)`); err != nil {
		return err
	}
	texts, err := tokenize(ctx, j, textsQuery, textsParams)
	if err != nil {
		return err
	}
	params := store.Params{"texts": texts, "language": j.Settings.Grading.Language}
	for _, query := range []string{"features/term_counts", "features/terms"} {
		if err := build(ctx, query, params); err != nil {
			return err
		}
	}
	return j.DB.Exec(ctx, `
			drop table tokens;
			drop table stems;
			delete from tokenized_texts;
			insert into tokenized_texts select $language, $texts where $texts > 0`, params)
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
	var textNumbers, stemNumbers []int32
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
		for i := range shares {
			share, start := &shares[i], 0
			for _, stem := range share.tokenizer.Stems.Words[len(share.common):] {
				share.common = append(share.common, stems.Add(stem))
			}
			for _, end := range share.ends {
				for _, stem := range share.stems[start:end] {
					textNumbers, stemNumbers = append(textNumbers, texts), append(stemNumbers, share.common[stem])
				}
				if end > start {
					texts, start = texts+1, end
				}
			}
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
	return texts, j.DB.Append(ctx, "stems", stemNumbers, stems.Words)
}

// Corpus reads the log-entropy matrix, which has no rows if the project has no text.
func Corpus(ctx context.Context, db *store.DB) (corpus lsa.Corpus, err error) {
	made, err := store.SelectOne[struct {
		Language string
		Texts    int
	}](ctx, db, "select language, texts from tokenized_texts")
	if err != nil || made.Texts == 0 {
		return corpus, err
	}
	terms, err := store.Select[struct {
		Term   string
		Weight float32
	}](ctx, db, "select term, weight from terms order by term_number")
	if err != nil {
		return corpus, err
	}
	for _, term := range terms {
		corpus.Terms, corpus.Weights = append(corpus.Terms, term.Term), append(corpus.Weights, term.Weight)
	}
	most, err := store.SelectOne[int](ctx, db, "select count(*) from term_counts")
	if err != nil {
		return corpus, err
	}
	cells := svd.Cells{Rows: make([]int32, 0, most), Cols: make([]int32, 0, most), Values: make([]float32, 0, most)}
	err = db.Stream(ctx, sql.Text("features/term_cells"), func(batch arrow.RecordBatch) error {
		cells.Rows = append(cells.Rows, store.Numbers[int32](batch, 0)...)
		cells.Cols = append(cells.Cols, store.Numbers[int32](batch, 1)...)
		cells.Values = append(cells.Values, store.Numbers[float32](batch, 2)...)
		return nil
	})
	corpus.Language, corpus.Matrix = made.Language, svd.NewSparse(made.Texts, len(terms), cells)
	return corpus, err
}
