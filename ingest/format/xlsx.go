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
}

type sheet struct {
	name       string
	header     []string
	headerLine int
	fit        int
	places     []int // of its columns in the workbook's header; nil if the sheet is skipped
}

func readWorkbook(f *File) (_ Table, err error) {
	w := &workbook{}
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
	return Table{Header: w.header, Rows: w.rows, sheets: w.grids}, err
}

// addSheet looks near the top for the header.
func (w *workbook) addSheet(name string, fit func([]string) int) error {
	found, filled := &sheet{name: name, fit: -1}, 0
	w.sheets = append(w.sheets, found)
	return w.sheetRows(name, &w.texts, func(row Row) error {
		if !cell.IsBlank(row.Cells) {
			filled++
			if fit := fit(row.Cells); fit > found.fit {
				found.header, found.headerLine, found.fit = row.Cells, row.Line, fit
			}
		}
		return stopIf(filled > maxTitleLines || found.fit >= 3) // no title fits so well
	})
}

// join picks the sheets to load, and lines their columns up under one header.
func (w *workbook) join(f *File) error {
	chosen := slices.DeleteFunc(slices.Clone(w.sheets), func(one *sheet) bool {
		return one.header == nil || one.fit < PerfectFit && f.Match(one.header).Check() != nil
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
		if max(one.fit, chosen[0].fit) == PerfectFit && !slices.Equal(one.header, chosen[0].header) {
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
		if err := w.sheetRows(one.name, &texts, func(row Row) error {
			if one.places == nil {
				return visit(Row{Line: row.Line, Err: schema.ErrSkip})
			} else if row.Line <= one.headerLine {
				return nil
			}
			clear(cells)
			for i, text := range row.Cells[:min(len(row.Cells), len(one.places))] {
				cells[one.places[i]] = text
			}
			return visit(Row{Cells: cells, Line: row.Line})
		}); err != nil {
			return err
		}
	}
	return nil
}

// sheetRows goes through a sheet twice in step: for what its cells store, and for what they show.
func (w *workbook) sheetRows(name string, texts *cellTexts, visit Visit) error {
	stored, storedErr := w.book.Rows(name)
	shown, shownErr := w.book.Rows(name)
	for line := 1; cmp.Or(storedErr, shownErr) == nil && stored.Next() && shown.Next(); line++ {
		var cells, shownCells []string
		cells, storedErr = stored.Columns(excelize.Options{RawCellValue: true})
		shownCells, shownErr = shown.Columns()
		for i := range min(len(cells), len(shownCells)) {
			cells[i] = texts.text(cells[i], shownCells[i])
		}
		if cmp.Or(storedErr, shownErr) != nil {
			break
		} else if err := visit(Row{Cells: cells, Line: line}); err != nil {
			return err
		}
	}
	if storedErr != nil || shownErr != nil || stored.Error() != nil {
		return errNoWorkbook
	}
	return nil
}
