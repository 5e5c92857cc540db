package platform

import (
	"errors"
	"fmt"
	"slices"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/schema"
)

// readWide reads a table with a column for each question: a form's responses, or a gradebook made by hand. It gives
// any other table back as it is.
func readWide(f *format.File, table format.Table) (format.Table, error) {
	isForm := func(top []format.Row) bool { return findFormHeader(f, top) >= 0 }
	sheets, err := f.Sheets(table, func(top []format.Row) bool {
		at, _ := findGradebookHeader(f.Options, top)
		return isForm(top) || at >= 0 && f.Folder == schema.Logs
	})
	switch {
	case err != nil || len(sheets) == 0:
		return table, err
	case slices.ContainsFunc(sheets, func(sheet format.Sheet) bool { return isForm(topOf(sheet)) }):
		return readForms(f, sheets)
	}
	f.Format = Gradebook
	var books []*gradebook
	for _, sheet := range sheets {
		g := &gradebook{rows: cell.Map(sheet.Rows, skippedRow)}
		isSummary := len(sheets) > 1 && cell.IsListed("summary totals overview averages analysis", cell.Fold(sheet.Name))
		if at, p := findGradebookHeader(f.Options, topOf(sheet)); at >= 0 && !isSummary {
			if g, err = newGradebook(f, sheet, at, p); err == nil {
				err = g.findQuestions(f)
			}
			if err != nil {
				return table, err
			}
		}
		books = append(books, g)
	}
	if !slices.ContainsFunc(books, func(g *gradebook) bool { return len(g.questions) > 0 }) {
		return table, errors.New(`no column holds the marks for a question; expected numbers under headings such as "Q1 /4"`)
	}
	return gradebookTable(f, books...), nil
}

// topOf gives the rows among which a header is sought.
func topOf(sheet format.Sheet) []format.Row {
	const most = 60
	return sheet.Rows[:min(len(sheet.Rows), most)]
}

// checkWidth finds a line of text whose cells may have slipped into other columns, or that lacks some of those needed.
func checkWidth(cells, header []string, needed int) error {
	switch {
	case len(cells) > len(header) && !cell.IsBlank(cells[len(header):]):
		return fmt.Errorf("the row has %d fields and the header %d; put a field that holds the separator in quotation marks",
			len(cells), len(header))
	case len(cells) < needed:
		return fmt.Errorf("the row has only %d of the header's %d fields; it may be cut short", len(cells), len(header))
	}
	return nil
}

func skippedRow(row format.Row) format.Row { return format.Row{Line: row.Line, Err: schema.ErrSkip} }
