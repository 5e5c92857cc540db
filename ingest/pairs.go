package ingest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/schema"
	"tracebook/internal/config"
)

// Pair is a student and an item, or a concept, whose chance is asked for.
type Pair struct {
	Place             int64 // shared by the concepts of one row
	StudentID         string
	ItemID, ConceptID string `null:"zero"`
}

// ReadPairs reads a table of pairs as a run would read any input. A bad row is an error.
func ReadPairs(path string, settings config.Settings) (pairs []Pair, err error) {
	l := &loader{}
	info, err := os.Stat(path)
	if err = errors.Join(err, l.configure(schema.Pairs, settings)); err != nil {
		return nil, err
	}
	f, err := l.Open(path, filepath.Base(path), info.Size())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	defer f.Close()
	table, err := f.Table()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	p := schema.NewParser(f.Layout(table.Header), l.zone, l.DateOrder, table.Any)
	if p.Check() != nil {
		return nil, fmt.Errorf(`%s: expected a column "student_id", and one of "item_id" and "concept_id"`, path)
	}
	err = table.Rows(func(row format.Row) error {
		if row.Err == nil {
			row.Err = p.Parse(row.Cells)
		}
		if row.Err == nil {
			place := int64(len(pairs))
			p.Emit(row.Cells, func(v []cell.Value) { pairs = append(pairs, Pair{place, v[0].Text, v[1].Text, v[2].Text}) })
		} else if !errors.Is(row.Err, schema.ErrSkip) {
			return fmt.Errorf("%s, line %d: %w", path, row.Line, row.Err)
		}
		return nil
	})
	return pairs, err
}
