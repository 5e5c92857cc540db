package ingest

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/xuri/excelize/v2"
)

// workbook reads, as one table, the visible sheets that fit the folder. The rows of the other
// visible sheets are skipped.
type workbook struct {
	book   *excelize.File
	texts  *cellTexts
	sheets []*sheet // those not yet read
	rows   *sheetRows
	names  []string
	cells  []string
}

type sheet struct {
	name       string
	header     []string
	headerLine int
	fit        int
	places     []int // of its columns in the workbook's header; nil if the sheet is skipped
}

func openWorkbook(s source) (container, error) {
	book, err := unzipWorkbook(s)
	if err != nil {
		return nil, err
	}
	w := &workbook{book: book}
	if w.texts, err = newCellTexts(book); err != nil {
		return nil, errNoWorkbook
	}
	for _, name := range book.GetSheetList() {
		isVisible, err := book.GetSheetVisible(name)
		found := &sheet{name: name, fit: -1}
		if err == nil && isVisible {
			err = w.findHeader(found, s.fit)
			w.sheets = append(w.sheets, found)
		}
		if err != nil {
			return nil, errNoWorkbook
		}
	}
	return w, w.join(s)
}

func (w *workbook) findHeader(found *sheet, fit func([]string) int) error {
	rows, err := w.openSheet(found.name)
	for filled := 0; err == nil && filled <= maxTitleLines && found.fit < 3; { // no title fits so well
		var cells []string
		if cells, err = rows.next(); err == nil && !isBlank(cells) {
			filled++
			if fit := fit(cells); fit > found.fit {
				found.header, found.headerLine, found.fit = cells, rows.line, fit
			}
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// join picks the sheets to load, and lines their columns up under one header.
func (w *workbook) join(s source) error {
	chosen := slices.DeleteFunc(slices.Clone(w.sheets), func(one *sheet) bool {
		return one.header == nil || one.fit < maxColumns && s.layoutOf(one.header).check() != nil
	})
	if named := slices.IndexFunc(chosen, func(one *sheet) bool { return fold(one.name) == s.folder }); named >= 0 {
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
		if max(one.fit, chosen[0].fit) == maxColumns && !slices.Equal(one.header, chosen[0].header) {
			return fmt.Errorf("the sheets %q and %q hold different exports; put each in a file of its own", chosen[0].name, one.name)
		}
		l, seen := s.layoutOf(one.header), map[string]int{}
		for i, name := range one.header {
			key := fold(name)
			if column := slices.Index(l.sources, i); column >= 0 && (key != "date" || l.clock < 0) {
				key = "=" + l.folder.columns[column].name
			}
			seen[key]++
			place, isKnown := places[meaning{key, seen[key]}]
			if !isKnown {
				place, w.names = len(w.names), append(w.names, name)
				places[meaning{key, seen[key]}] = place
			}
			one.places = append(one.places, place)
		}
	}
	w.cells = make([]string, len(w.names))
	return nil
}

func (w *workbook) header() []string { return w.names }

func (w *workbook) next() (cells []string, line int, err error) {
	for len(w.sheets) > 0 {
		current := w.sheets[0]
		if w.rows == nil {
			if w.rows, err = w.openSheet(current.name); err != nil {
				return nil, 0, errNoWorkbook
			}
		}
		switch cells, err = w.rows.next(); {
		case errors.Is(err, io.EOF):
			w.sheets, w.rows = w.sheets[1:], nil
		case err != nil:
			return nil, 0, errNoWorkbook
		case current.places == nil:
			return nil, w.rows.line, errSkip
		case w.rows.line > current.headerLine:
			clear(w.cells)
			for i, text := range cells[:min(len(cells), len(current.places))] {
				w.cells[current.places[i]] = text
			}
			return w.cells, w.rows.line, nil
		}
	}
	return nil, 0, io.EOF
}

// sheetRows goes through a sheet twice in step: for what its cells store, and for what they show.
type sheetRows struct {
	stored, shown *excelize.Rows
	texts         *cellTexts
	line          int
}

func (w *workbook) openSheet(name string) (*sheetRows, error) {
	stored, storedErr := w.book.Rows(name)
	shown, shownErr := w.book.Rows(name)
	return &sheetRows{stored: stored, shown: shown, texts: w.texts}, errors.Join(storedErr, shownErr)
}

func (r *sheetRows) next() ([]string, error) {
	if !r.stored.Next() || !r.shown.Next() {
		if err := r.stored.Error(); err != nil {
			return nil, err
		}
		return nil, io.EOF
	}
	r.line++
	cells, storedErr := r.stored.Columns(excelize.Options{RawCellValue: true})
	shown, shownErr := r.shown.Columns()
	for i := range min(len(cells), len(shown)) {
		cells[i] = r.texts.text(cells[i], shown[i])
	}
	return cells, errors.Join(storedErr, shownErr)
}

// layoutOf gives a header's meaning in the source's folder.
func (s source) layoutOf(header []string) *layout {
	f := folders[slices.IndexFunc(folders, func(f *folder) bool { return f.name == s.folder })]
	return newLayout(f, header, s.Columns[s.folder])
}
