package ingest

import (
	"fmt"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/schema"
)

// Fewer new rows with no mark may well be waiting for their grader.
const fewestUnmarked = 3

// checkMarks finds a log that has lost its marks: all of them, or those of all the rows by which it has grown.
// A gradebook, unlike a long table, may well gain a column before its marks.
func (l *loader) checkMarks(in *input, unmarked int, isLong bool) error {
	const advice = "fill in the marks, or name their column under input.columns.logs in tracebook.yaml"
	if unmarked > 0 && in.UsableRows() == 0 {
		return fmt.Errorf("none of its %d attempt(s) has a mark; %s", unmarked, advice)
	}
	previous := l.Find(in.PreviousID)
	added := min(in.RowsRead-previous.RowsRead, unmarked-previous.RowsSkipped)
	if isLong && in.PreviousID != 0 && added >= fewestUnmarked && in.UsableRows() <= previous.UsableRows() {
		return fmt.Errorf("it has grown by %d attempt(s), none of which has a mark; %s", added, advice)
	}
	return nil
}

// checkTitles finds attempts above a log's header, as when a sheet is sorted along with it. They would pass for a title.
func (l *loader) checkTitles(f *format.File, table format.Table) error {
	if l.Folder != schema.Logs || f.HasOwnHeader || table.Titles == nil {
		return nil
	}
	p := schema.NewParser(f.Layout(table.Header), l.zone, l.DateOrder, table.Any)
	return table.Titles(func(row format.Row) error {
		if row.Err == nil && 2*cell.Filled(row.Cells) > cell.Filled(table.Header) && p.Parse(row.Cells) == nil {
			return format.ErrorAt(row.Line, "this attempt stands above the header; move the header to the top")
		}
		return nil
	})
}
