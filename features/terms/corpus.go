package terms

import (
	"context"

	"github.com/apache/arrow-go/v18/arrow"

	"tracebook/internal/job"
	"tracebook/internal/numeric/svd"
	"tracebook/internal/store"
	"tracebook/models/grading/lsa"
	"tracebook/sql"
)

// Tokenized says how the terms were made. It is zero if the project has no text.
type Tokenized struct {
	Language string
	Texts    int
	Terms    int
	Cells    int // at most
	// Fingerprint changes with the log-entropy matrix.
	Fingerprint string
}

// Texts describes the log-entropy matrix without reading it.
func Texts(ctx context.Context, db *store.DB) (made Tokenized, err error) {
	if hasTexts, err := store.SelectOne[bool](ctx, db, "select count(*) > 0 from tokenized_texts"); err != nil || !hasTexts {
		return made, err
	}
	return store.SelectOne[Tokenized](ctx, db, `
		select language, texts, (select count(*) from terms), cells, left(md5(concat_ws(' ', texts, counts, (select fingerprint_of(terms) from terms))), 16)
		from tokenized_texts, (select count(*) as cells, fingerprint_of(term_counts) as counts from term_counts)`)
}

// Every is 1 if Go's share of memory_limit has room for the matrix's SVD in so many dimensions, and
// else the number of texts of which Corpus reads one.
func (t Tokenized) Every(dimensions int) int {
	return 1 + t.Cells/svd.MostCells(int(job.GoMemory()), t.Terms, dimensions)
}

// Corpus reads the log-entropy matrix, and says so if it leaves texts out.
func (t Tokenized) Corpus(ctx context.Context, j *job.Job, dimensions int) (corpus lsa.Corpus, err error) {
	if t.Texts == 0 {
		return corpus, nil
	}
	terms, err := store.Select[struct {
		Term   string
		Weight float32
	}](ctx, j.DB, "select term, weight from terms order by term_number")
	if err != nil {
		return corpus, err
	}
	for _, term := range terms {
		corpus.Terms, corpus.Weights = append(corpus.Terms, term.Term), append(corpus.Weights, term.Weight)
	}
	every := t.Every(dimensions)
	if every > 1 {
		j.Progress.Note("semantic space: learning from one text in %d; a higher memory_limit has room for more", every)
	}
	most := min(t.Cells, t.Cells/every*21/20) // the texts picked may be the longer ones
	cells := svd.Cells{Rows: make([]int32, 0, most), Cols: make([]int32, 0, most), Values: make([]float32, 0, most)}
	err = j.DB.Stream(ctx, sql.Text("features/term_cells"), func(batch arrow.RecordBatch) error {
		cells.Rows = append(cells.Rows, store.Numbers[int32](batch, 0)...)
		cells.Cols = append(cells.Cols, store.Numbers[int32](batch, 1)...)
		cells.Values = append(cells.Values, store.Numbers[float32](batch, 2)...)
		return nil
	}, store.Params{"every": every})
	corpus.Language, corpus.Matrix = t.Language, svd.NewSparse((t.Texts+every-1)/every, len(terms), cells)
	return corpus, err
}
