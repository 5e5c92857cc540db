package ingest

import (
	"fmt"

	"tracebook/ingest/cell"
)

// A file that loses over this share of its rows, and more than one, is likelier a failed export than a change.
const mostShrinkage = 0.25

// refuseShrunken sets aside an items file or roster that has lost many rows, or has lost any and newly stops inside a
// line, and a script that has lost all. Its last good content stays.
// Rows that have moved to another file of the folder are not lost.
func (l *loader) refuseShrunken(inputs []*input) {
	if !cell.IsListed("items students script", l.Folder.Name) {
		return
	}
	gained := 0
	for _, in := range inputs {
		if in.Problem == "" {
			gained += max(0, in.UsableRows()-in.LastGoodRows)
		}
	}
	for _, in := range inputs {
		before, now, end := in.LastGoodRows, in.UsableRows(), l.endingOf(in)
		lost, stopsInLine := before-now-gained, end.Line > 0
		isCut := stopsInLine && in.hadLineEnd || lost > 1 && float64(lost) > mostShrinkage*float64(before)
		switch {
		case in.Problem != "" || lost <= 0 || in.IsBorrowed():
		case now == 0:
			in.SetAside(0, fmt.Sprintf("it has no usable rows, where it had %d, so its last good content stays in use; "+
				"export it again or, if it should be empty, delete it", before))
		case l.Folder.Name != "script" && !in.isUnchanged && isCut:
			in.SetAside(0, fmt.Sprintf("it has %d usable row(s), where it had %d, and may be cut short, so its last good "+
				"content stays in use; export it again or, if it is right, give it a new name", now, before))
		}
		// Like its count of rows, the ending on record is that of the last good version.
		if in.Problem == "" && stopsInLine || in.Problem != "" && !in.hadLineEnd {
			in.Ending = end.String()
		}
	}
}
