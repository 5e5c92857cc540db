package format

import (
	"errors"
	"fmt"
	"slices"

	"tracebook/ingest/cell"
	"tracebook/ingest/schema"
)

// What a sheet's column means shows only in the whole of it, so sheets are held in memory.
const (
	maxSheetCells = 5_000_000
	maxSheetBytes = 256 << 20
)

// Sheet is a grid as a person sees it, with its titles and whatever else stands above its header.
type Sheet struct {
	Name     string // in its workbook
	Rows     []Row  // those that hold anything, with tidy cells
	IsWanted bool   // otherwise its rows have no cells
	IsText   bool   // so a row's blank cells are written out
}

// Sheets reads a file, whose table is given, as grids. It keeps the cells of those whose first rows are wanted, and
// gives none if none is.
func (f *File) Sheets(table Table, isWanted func(top []Row) bool) ([]Sheet, error) {
	s := sheetReader{isWanted: isWanted}
	switch {
	case table.sheets != nil:
		names, rowsOf := table.sheets()
		if !slices.ContainsFunc(names, func(name string) bool { return s.wants(rowsOf(name)) }) {
			return nil, nil
		}
		for _, name := range names {
			s.add(Sheet{Name: name}, rowsOf(name))
		}
	case f.IsDelimited():
		for _, separator := range []byte(separators) {
			rows := func(visit Visit) error {
				return (&delimited{lines: f.Lines(), separator: separator}).rows(0, maxColumns, visit)
			}
			if s.wants(rows) {
				s.add(Sheet{IsText: true}, rows)
				break
			}
		}
	default:
		rows := func(visit Visit) error {
			if err := visit(Row{Cells: table.Header}); err != nil {
				return err
			}
			return table.Rows(visit)
		}
		if s.wants(rows) {
			s.add(Sheet{}, rows)
		}
	}
	return s.sheets, s.err
}

// Sheet gives the rows of a table as a grid, under its header.
func (t Table) Sheet() (Sheet, error) {
	s := sheetReader{isWanted: func([]Row) bool { return true }}
	s.add(Sheet{Rows: []Row{{Cells: cell.Map(t.Header, cell.Tidy)}}}, t.Rows)
	return s.sheets[0], s.err
}

type sheetReader struct {
	isWanted     func(top []Row) bool
	sheets       []Sheet
	cells, bytes int
	err          error
}

// wants leaves any fault for the main reading to report.
func (s *sheetReader) wants(rows func(Visit) error) bool {
	var top []Row
	_ = rows(func(row Row) error {
		if row.Err == nil && !cell.IsFiller(row.Cells) {
			top = append(top, Row{Cells: cell.Map(row.Cells, cell.Tidy), Line: row.Line})
		}
		return stopIf(len(top) > maxTitleLines)
	})
	return s.isWanted(top)
}

func (s *sheetReader) add(sheet Sheet, rows func(Visit) error) {
	sheet.IsWanted = s.wants(rows)
	s.err = errors.Join(s.err, rows(func(row Row) error {
		switch {
		case !sheet.IsWanted:
			sheet.Rows = append(sheet.Rows, Row{Line: row.Line, Err: schema.ErrSkip})
		case row.Err != nil:
			sheet.Rows = append(sheet.Rows, Row{Line: row.Line, Err: row.Err})
		case !cell.IsFiller(row.Cells):
			sheet.Rows = append(sheet.Rows, Row{Cells: cell.Map(row.Cells, cell.Tidy), Line: row.Line})
			for _, text := range row.Cells {
				s.cells, s.bytes = s.cells+1, s.bytes+len(text)
			}
		}
		if s.cells > maxSheetCells || s.bytes > maxSheetBytes {
			return fmt.Errorf("a file with a column for each question may hold %d cells and %d MB; split it by class",
				maxSheetCells, maxSheetBytes>>20)
		}
		return nil
	}))
	s.sheets = append(s.sheets, sheet)
}

// grids gives the names of the visible sheets, and all the rows of each.
func (w *workbook) grids() ([]string, func(string) func(Visit) error) {
	return cell.Map(w.sheets, func(one *sheet) string { return one.name }), func(name string) func(Visit) error {
		one := *w.sheets[slices.IndexFunc(w.sheets, func(one *sheet) bool { return one.name == name })]
		if !slices.ContainsFunc(one.header, schema.IsStudentColumn) { // it is rather a row of standards, say
			one.headerLine = -1
		}
		return func(visit Visit) error { return w.sheetRows(&one, &w.texts, visit) }
	}
}
