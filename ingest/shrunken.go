package ingest

import (
	"fmt"

	"tracebook/ingest/cell"
)

// A file that loses over this share of its rows, and more than one, is likelier a failed export than a change.
const mostShrinkage = 0.25

// refuseShrunken sets aside an items file or roster that has lost many rows, or a script that has lost all, so that
// its last good content stays. Rows that have moved to another file of the folder are not lost.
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
		before, now := in.LastGoodRows, in.UsableRows()
		lost := before - now - gained
		if in.Problem != "" || lost <= 0 {
			continue
		}
		if now == 0 {
			in.SetAside(0, fmt.Sprintf("it has no usable rows, where it had %d, so its last good content stays in use; "+
				"export it again or, if it should be empty, delete it", before))
		} else if l.Folder.Name != "script" && !in.isUnchanged && lost > 1 && float64(lost) > mostShrinkage*float64(before) {
			in.SetAside(0, fmt.Sprintf("it has %d usable row(s), where it had %d, and may be cut short, so its last good "+
				"content stays in use; export it again or, if it is right, give it a new name", now, before))
		}
	}
}
