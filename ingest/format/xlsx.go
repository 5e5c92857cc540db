package format

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/xuri/excelize/v2"

	"tracebook/ingest/cell"
	"tracebook/ingest/schema"
)

// workbook reads, as one table, the visible sheets that fit the folder. The rows of the other
// visible sheets are skipped.
type workbook struct {
	book   *excelize.File
	texts  cellTexts
	sheets []*sheet
	header []string

	takesAll bool // every cell, so none may lie beyond the header
}

type sheet struct {
	name       string
	header     []string
	headerLine int
	fit        int
	merged     []mergedRange
	places     []int // of its columns in the workbook's header; nil if the sheet is skipped
}

func readWorkbook(f *File) (_ Table, err error) {
	w := &workbook{takesAll: f.Folder == schema.Tables}
	if w.book, err = unzipWorkbook(f.bytes()); err != nil {
		return Table{}, err
	}
	if w.texts, err = newCellTexts(w.book); err != nil {
		return Table{}, errNoWorkbook
	}
	for _, name := range w.book.GetSheetList() {
		isVisible, err := w.book.GetSheetVisible(name)
		if isVisible {
			err = w.addSheet(name, f.Fit)
		}
		if err != nil && !errors.Is(err, errFound) {
			return Table{}, errNoWorkbook
		}
	}
	err = w.join(f)
	return Table{Header: w.header, Rows: w.rows, Titles: w.titles, sheets: w.grids}, err
}

// addSheet looks near the top for the header.
func (w *workbook) addSheet(name string, fit func([]string) int) error {
	found, filled := &sheet{name: name, fit: -1, merged: mergedRanges(w.book, name)}, 0
	var search headerSearch
	w.sheets = append(w.sheets, found)
	return w.sheetRows(found, &w.texts, func(row Row) error {
		if !cell.IsBlank(row.Cells) {
			filled++
			if fit := search.fit(row.Cells, fit(row.Cells)); fit > found.fit {
				found.header, found.headerLine, found.fit = row.Cells, row.Line, fit
			}
		}
		return stopIf(filled > maxTitleLines || found.fit >= 3) // no title fits so well
	})
}

// join picks the sheets to load, and lines their columns up under one header.
func (w *workbook) join(f *File) error {
	chosen := slices.DeleteFunc(slices.Clone(w.sheets), func(one *sheet) bool {
		isNote := w.takesAll && one.fit < 2
		return one.header == nil || isNote || one.fit < PerfectFit && f.Match(one.header).Check() != nil
	})
	if named := cell.Find(cell.Map(chosen, func(one *sheet) string { return one.name }), f.Folder.Name); named >= 0 {
		chosen = chosen[named : named+1]
	}
	if len(chosen) == 0 && len(w.sheets) > 0 { // the reader will say what the nearest lacks
		chosen = append(chosen, slices.MaxFunc(w.sheets, func(a, b *sheet) int { return a.fit - b.fit }))
	}
	type meaning struct {
		name string
		nth  int
	}
	places := map[meaning]int{}
	for _, one := range chosen {
		mustAgree := max(one.fit, chosen[0].fit) == PerfectFit || w.takesAll
		if mustAgree && !slices.Equal(one.header, chosen[0].header) {
			return fmt.Errorf("the sheets %q and %q hold different exports; put each in a file of its own",
				chosen[0].name, one.name)
		}
		l, seen := f.Match(one.header), map[string]int{}
		for i, name := range one.header {
			key := cell.Fold(name)
			if column := l.Meaning(i); column != "" && (key != "date" || l.Clock < 0) {
				key = "=" + column
			}
			seen[key]++
			place, isKnown := places[meaning{key, seen[key]}]
			if !isKnown {
				place, w.header = len(w.header), append(w.header, name)
				places[meaning{key, seen[key]}] = place
			}
			one.places = append(one.places, place)
		}
	}
	return nil
}

func (w *workbook) rows(visit Visit) error {
	texts, cells := w.texts, make([]string, len(w.header))
	for _, one := range w.sheets {
		if err := w.sheetRows(one, &texts, func(row Row) error {
			if one.places == nil {
				return visit(Row{Line: row.Line, Err: schema.ErrSkip})
			} else if row.Line <= one.headerLine {
				return nil
			}
			if width := len(one.places); w.takesAll && len(row.Cells) > width && !cell.IsBlank(row.Cells[width:]) {
				return visit(Row{Line: row.Line, Err: fmt.Errorf("the row has cells beyond the header on line %d; "+
					"name each column, and remove any title", one.headerLine)})
			}
			return visit(one.align(row, cells))
		}); err != nil {
			return err
		}
	}
	return nil
}

func (w *workbook) titles(visit Visit) error {
	texts, cells := w.texts, make([]string, len(w.header))
	for _, one := range w.sheets {
		err := w.sheetRows(one, &texts, func(row Row) error {
			if one.places == nil || row.Line >= one.headerLine {
				return errFound
			}
			return visit(one.align(row, cells))
		})
		if err != nil && !errors.Is(err, errFound) {
			return err
		}
	}
	return nil
}

// align puts a row of the sheet in cells, under the workbook's header.
func (s *sheet) align(row Row, cells []string) Row {
	clear(cells)
	for i, text := range row.Cells[:min(len(row.Cells), len(s.places))] {
		cells[s.places[i]] = text
	}
	return Row{Cells: cells, Line: row.Line}
}

// sheetRows goes through a sheet twice in step: for what its cells store, and for what they show.
func (w *workbook) sheetRows(one *sheet, texts *cellTexts, visit Visit) error {
	stored, storedErr := w.book.Rows(one.name)
	shown, shownErr := w.book.Rows(one.name)
	merged := merges{ahead: one.merged, headerLine: one.headerLine}
	for line := 1; cmp.Or(storedErr, shownErr) == nil && stored.Next() && shown.Next(); line++ {
		var cells, shownCells []string
		cells, storedErr = stored.Columns(excelize.Options{RawCellValue: true})
		shownCells, shownErr = shown.Columns()
		for i := range min(len(cells), len(shownCells)) {
			cells[i] = texts.text(cells[i], shownCells[i])
		}
		if cmp.Or(storedErr, shownErr) != nil {
			break
		} else if err := visit(Row{Cells: merged.fill(cells, line), Line: line}); err != nil {
			return err
		}
	}
	if storedErr != nil || shownErr != nil || stored.Error() != nil {
		return errNoWorkbook
	}
	return nil
}
