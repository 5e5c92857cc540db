package terms

import (
	"context"

	"github.com/apache/arrow-go/v18/arrow"

	"tracebook/internal/job"
	"tracebook/internal/numeric/svd"
	"tracebook/internal/store"
	"tracebook/models/grading/lsa"
)

// Matrix describes a log-entropy matrix. It is zero if there is no text.
type Matrix struct {
	Language     string
	Texts, Terms int
	Cells        int    // at most
	Fingerprint  string // changes with the matrix
	tables       store.Params
}

// Texts describes the project's matrix without reading it.
func Texts(ctx context.Context, db *store.DB) (Matrix, error) {
	m, err := store.Row[Matrix](ctx, db, "terms/matrix:recorded")
	if err != nil {
		return m, err
	}
	return projectTables.describe(ctx, db, m.Language, m.Texts)
}

func (t tables) describe(ctx context.Context, db *store.DB, language string, texts int) (m Matrix, err error) {
	if names := (store.Params{"counts": t.counts, "terms": t.terms}); texts > 0 {
		m, err = store.Row[Matrix](ctx, db, "terms/matrix:size", names, store.Params{"texts": texts})
		m.Language, m.Texts, m.tables = language, texts, names
	}
	return m, err
}

// Every is 1 if Go's share of memory_limit has room for the matrix's SVD in so many dimensions, and
// else the number of texts of which Corpus reads one.
func (m Matrix) Every(dimensions int) int {
	return 1 + m.Cells/svd.MostCells(int(job.GoMemory()), m.Terms, dimensions)
}

// Corpus reads the log-entropy matrix, and says so if it leaves texts out.
func (m Matrix) Corpus(ctx context.Context, j *job.Job, dimensions int) (corpus lsa.Corpus, err error) {
	if m.Texts == 0 {
		return corpus, nil
	}
	terms, err := store.Rows[struct {
		Term   string
		Weight float32
	}](ctx, j.DB, "terms/matrix:weights", m.tables)
	if err != nil {
		return corpus, err
	}
	for _, term := range terms {
		corpus.Terms, corpus.Weights = append(corpus.Terms, term.Term), append(corpus.Weights, term.Weight)
	}
	every := m.Every(dimensions)
	if every > 1 {
		j.Progress.Note("semantic space: learning from one text in %d; a higher memory_limit has room for more", every)
	}
	most := min(m.Cells, m.Cells/every*21/20) // the texts picked may be the longer ones
	cells := svd.Cells{Rows: make([]int32, 0, most), Cols: make([]int32, 0, most), Values: make([]float32, 0, most)}
	err = j.DB.Batches(ctx, "terms/term_cells", func(batch arrow.RecordBatch) error {
		cells.Rows = append(cells.Rows, store.Column[int32](batch, "row_number")...)
		cells.Cols = append(cells.Cols, store.Column[int32](batch, "term_number")...)
		cells.Values = append(cells.Values, store.Column[float32](batch, "cell_weight")...)
		return nil
	}, m.tables, store.Params{"every": every})
	corpus.Language, corpus.Matrix = m.Language, svd.NewSparse((m.Texts+every-1)/every, len(terms), cells)
	return corpus, err
}
