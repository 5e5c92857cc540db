package format

import (
	"cmp"
	"errors"
	"fmt"

	"tracebook/ingest/cell"
	"tracebook/ingest/schema"
)

// Table is a file, seen as rows of text under a header.
type Table struct {
	Header []string // nil if the file holds nothing

	// Rows reads the file from its start, and may be called again from within itself. It ends with the first error
	// of the visit, or with one that costs the whole file.
	Rows func(Visit) error

	// Lenient is Rows with U+FFFD for bytes that are no UTF-8. Only delimited text has it.
	Lenient func(Visit) error

	// Titles is Rows for what stands above the header. It is nil if nothing does.
	Titles func(Visit) error

	sheets func() (names []string, rowsOf func(name string) func(Visit) error) // of a workbook
}

// Visit is given each row of a table, whose cells are good until it returns.
type Visit func(Row) error

// Row is a row of a table, or the reason why one can't be used.
type Row struct {
	Cells []string
	Line  int   // on which it begins; rows may share one
	Err   error // schema.ErrSkip, or why this row alone is lost
}

// errFound ends a reading early.
var errFound = errors.New("found")

// Each passes over the rows that can be read.
func (t Table) Each(visit func(cells []string, line int)) error {
	return t.Rows(func(row Row) error {
		if row.Err == nil {
			visit(row.Cells, row.Line)
		}
		return nil
	})
}

// Any reads up to a row that passes a test. Whatever is wrong with the file, the main reading reports.
func (t Table) Any(test func(cells []string) bool) bool {
	return errors.Is(t.Rows(func(row Row) error { return stopIf(row.Err == nil && test(row.Cells)) }), errFound)
}

func stopIf(isFound bool) error {
	if isFound {
		return errFound
	}
	return nil
}

// Several visits the rows that one line gives. A line that has a fault, or gives none, counts as one row.
func (visit Visit) Several(line int, rows [][]string, fault error) error {
	if fault != nil || len(rows) == 0 {
		return visit(Row{Line: line, Err: cmp.Or(fault, schema.ErrSkip)})
	}
	return tableOf(nil, cell.Map(rows, func(cells []string) Row { return Row{Cells: cells, Line: line} })...).Rows(visit)
}

// tableOf is a table whose rows are in memory.
func tableOf(header []string, rows ...Row) Table {
	return Table{Header: header, Rows: func(visit Visit) error {
		for _, row := range rows {
			if err := visit(row); err != nil {
				return err
			}
		}
		return nil
	}}
}

// LineError is a fault of a whole file that shows on one line.
type LineError struct {
	error
	Line int
}

// ErrorAt makes a LineError.
func ErrorAt(line int, format string, args ...any) error {
	return LineError{fmt.Errorf(format, args...), line}
}
