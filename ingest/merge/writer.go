package merge

import (
	"cmp"
	"context"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
	"golang.org/x/sync/errgroup"

	"tracebook/ingest/cell"
	"tracebook/ingest/schema"
	"tracebook/internal/store"
)

// A chunk goes to the store at so many rows or bytes of text. The first are small, so that a small file too is appended
// while it is read. Later ones fill a row group of DuckDB's, which its commit then moves and need not copy.
const (
	chunkRows       = 120 << 10
	firstChunkBytes = 1 << 20
	maxChunkBytes   = 16 << 20
)

// Writer stages rows for a batch. One chunk is appended while the next is filled. A batch may have several
// writers, each for one goroutine.
type Writer struct {
	columns            []schema.Column
	append             func(*chunk) error
	filling, appending *chunk
	chunkBytes         int
	work               errgroup.Group
	err                error
}

type chunk struct {
	rowIDs        []int64
	vectors       []vector
	rejections    []rejection
	displacements []displacement
	bytes         int
}

type rejection struct {
	RowID  int64
	Reason string
}

type displacement struct{ DisplacedID, TrueLine int64 }

// vector is one column of a chunk, in the slice that suits its kind. It is empty until a row has a value.
type vector struct {
	texts   store.Texts
	numbers []float64
	shares  []float32
	flags   []bool
	times   []arrow.Timestamp
	valid   []bool
	survey  survey
}

func (v *vector) add(kind cell.Kind, value *cell.Value) {
	switch {
	case kind.IsText():
		v.texts.Add(value.Text)
		v.survey |= surveyID(value.Text)
	case kind == cell.Time:
		v.times = append(v.times, arrow.Timestamp(value.Micros))
	case kind == cell.Share:
		v.shares = append(v.shares, float32(value.Number))
	case kind == cell.Boolean:
		v.flags = append(v.flags, value.Number == 1)
	default:
		v.numbers = append(v.numbers, value.Number)
	}
	v.valid = append(v.valid, value.IsSet)
}

// NewWriter gives a writer, which must be closed before the connection is put to other use.
func (b *Batch) NewWriter(ctx context.Context) *Writer {
	newChunk := func() *chunk { return &chunk{vectors: make([]vector, len(b.folder.Columns))} }
	drain := func(c *chunk) error { return b.drain(ctx, c) }
	return &Writer{
		columns: b.folder.Columns, append: drain, filling: newChunk(), appending: newChunk(), chunkBytes: firstChunkBytes,
	}
}

// Add stages a row.
func (w *Writer) Add(rowID int64, row []cell.Value) {
	c := w.filling
	c.rowIDs = append(c.rowIDs, rowID)
	for i := range row {
		column, v, value := &w.columns[i], &c.vectors[i], &row[i]
		if column.IsUnstaged || !value.IsSet && len(v.valid) == 0 { // most optional columns stay empty
			continue
		}
		for len(v.valid) < len(c.rowIDs)-1 {
			v.add(column.Kind, &cell.Value{})
		}
		v.add(column.Kind, value)
		c.bytes += len(value.Text)
	}
	if len(c.rowIDs) >= chunkRows || c.bytes >= w.chunkBytes {
		w.chunkBytes = min(2*w.chunkBytes, maxChunkBytes)
		w.flush()
	}
}

// Reject notes why a row is not staged.
func (w *Writer) Reject(rowID int64, reason string) {
	c := w.filling
	if c.rejections = append(c.rejections, rejection{rowID, reason}); len(c.rejections) >= chunkRows {
		w.flush()
	}
}

// Displace notes the line of a row whose id does not show it.
func (w *Writer) Displace(rowID int64, line int) {
	w.filling.displacements = append(w.filling.displacements, displacement{rowID, int64(line)})
}

// Failure says why no more is staged, if so.
func (w *Writer) Failure() error { return w.err }

// Close appends what is left.
func (w *Writer) Close() error {
	w.flush()
	return w.work.Wait()
}

func (w *Writer) flush() {
	if w.err = w.work.Wait(); w.err == nil {
		full := w.filling
		w.filling, w.appending = w.appending, full
		w.work.Go(func() error { return w.append(full) })
	}
}

// drain appends a chunk and leaves it empty.
func (b *Batch) drain(ctx context.Context, c *chunk) error {
	b.connection.Lock()
	defer b.connection.Unlock()
	columns := store.Columns{"row_id": c.rowIDs}
	for i, v := range c.vectors {
		column := b.folder.Columns[i]
		typed := map[cell.Kind]any{cell.Number: v.numbers, cell.Share: v.shares, cell.Time: v.times, cell.Boolean: v.flags}
		if len(v.valid) < len(c.rowIDs) || slices.Contains(v.valid, false) {
			v.survey |= hasBlank
		}
		// A column that has no value is left out, which is quicker than appending its nulls.
		if len(v.valid) > 0 {
			v.survey |= hasValue
			values := typed[column.Kind]
			if column.Kind.IsText() {
				values = &v.texts
			}
			columns[column.Name] = store.Nullable{Values: values, Valid: v.valid}
		}
		b.surveys[column.Name] |= v.survey
		c.vectors[i] = vector{v.texts.Emptied(), v.numbers[:0], v.shares[:0], v.flags[:0], v.times[:0], v.valid[:0], 0}
	}
	b.Rows += len(c.rowIDs)
	err := cmp.Or(b.DB.Append(ctx, b.staged, columns), store.AppendRows(ctx, b.DB, "staged_rejections", c.rejections),
		store.AppendRows(ctx, b.DB, "staged_displacements", c.displacements))
	*c = chunk{rowIDs: c.rowIDs[:0], vectors: c.vectors}
	return err
}
