package postgres

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/apache/arrow-go/v18/arrow"

	"tracebook/internal/store"
)

// copyRows streams a table from the publication into COPY, a batch at a time.
func (e *export) copyRows(ctx context.Context, db *store.DB, t *table) (rows int64, _ error) {
	from, to := io.Pipe()
	var sending sync.WaitGroup
	sending.Go(func() { to.CloseWithError(e.encodeRows(ctx, db, t, to)) })
	defer sending.Wait()
	defer from.Close() // ends the sender if the server has stopped reading

	names := each(t.columns, func(c column) string { return identifier(c.Name) })
	copied, err := e.tx.Conn().PgConn().CopyFrom(ctx, from,
		"copy "+e.qualified(t.Name)+" ("+strings.Join(names, ", ")+") from stdin (format binary)")
	return copied.RowsAffected(), err
}

func (e *export) encodeRows(ctx context.Context, db *store.DB, t *table, to io.Writer) error {
	values := make([]string, len(t.columns))
	for i, c := range t.columns {
		values[i] = fmt.Sprintf("#%d::%s", i+1, c.Type) // DuckDB knows PostgreSQL's names for the types
	}
	var rows encoder
	out := []byte(copyHeader)
	query := "select " + strings.Join(values, ", ") + " from " + store.Identifier(t.source)
	err := db.Stream(ctx, query, func(batch arrow.RecordBatch) (err error) {
		if out, err = rows.appendBatch(out, batch); err != nil {
			return err
		}
		_, err = to.Write(out)
		out = out[:0]
		e.result.Rows += int(batch.NumRows())
		e.Progress.Advance("exporting", e.result.Rows, e.totalRows)
		return err
	})
	if err != nil {
		return err
	}
	if rows.textsWithNUL > 0 {
		e.Progress.Note("%q has %d text(s) with a NUL character, which PostgreSQL cannot hold; it becomes U+FFFD",
			t.source, rows.textsWithNUL)
	}
	_, err = to.Write(append(out, copyTrailer...))
	return err
}
