package ingest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/merge"
	"tracebook/ingest/schema"
	"tracebook/internal/job"
)

// EraseFromCopies takes the forgotten students out of the copies of files that were set aside. It returns the paths
// of those that had left the folder, and whose copy could only be deleted whole.
func EraseFromCopies(ctx context.Context, j *job.Job) (deleted []string, err error) {
	ledger, err := merge.Open(ctx, j)
	if err != nil {
		return nil, err
	}
	var ids []int
	for _, d := range ledger.Deliveries {
		if d.Copy == "" {
			continue
		}
		l, err := newLoader(ledger, schema.Named(d.Folder))
		if err != nil {
			return nil, err
		}
		if isKept, err := l.eraseFromCopy(d); err != nil {
			return nil, err
		} else if !isKept {
			if ids = append(ids, d.DeliveryID); !d.IsPresent {
				deleted = append(deleted, d.Path)
			}
		}
	}
	return deleted, cmp.Or(ledger.Update(ctx, "staging/ledger:drop_copy", ids, nil), RemoveUnusedCopies(ctx, j))
}

// eraseFromCopy empties the lines of forgotten students in a plain table of text, so that the others keep their
// numbers. Any other copy that has such a row, or can't be searched, is deleted.
func (l *loader) eraseFromCopy(d merge.Delivery) (isKept bool, err error) {
	if !l.HasForgotten() {
		return true, nil
	}
	in := l.copyOf(d)
	if in == nil {
		return false, nil
	}
	var starts []int // of the rows
	isTheirs, isEditable := map[int]bool{}, false
	err = l.open(in, func(f *format.File, table format.Table) error {
		if f.UsesPath && merge.HasAlias(l.Hide(d.Path)) {
			return errors.New("the whole file is theirs")
		}
		isEditable = f.IsDelimited() && f.Format == "CSV" && !strings.HasSuffix(strings.ToLower(in.Path), ".gz")
		if table.Lenient != nil {
			table.Rows = table.Lenient
		}
		layout := f.Layout(table.Header)
		whose, isSound := layout.Whose(), layout.Place("student_id") >= 0 || l.Folder == schema.Ratings && layout.Check() == nil
		if l.mentionsForgotten(table.Header, !isSound) { // what was taken for a header may be a row
			starts, isTheirs[1] = []int{1}, true
		}
		return table.Rows(func(row format.Row) error {
			starts = append(starts, row.Line)
			rater := cell.Tidy(cell.At(row.Cells, layout.Place("rater_id")))
			isInDoubt := !isSound || row.Err != nil || len(row.Cells) < len(table.Header)
			if l.IsForgotten(whose(row.Cells)) || l.Alias(rater) != rater || l.mentionsForgotten(row.Cells, isInDoubt) {
				isTheirs[row.Line] = true
			}
			return nil
		})
	})
	if err == nil && len(isTheirs) == 0 {
		return true, nil
	}
	content, ofReading := os.ReadFile(in.file)
	if err != nil || ofReading != nil || !isEditable || bytes.IndexByte(content, 0) >= 0 ||
		bytes.Count(content, []byte("\r")) != bytes.Count(content, []byte("\r\n")) {
		return false, os.Remove(in.file)
	}
	lines := bytes.SplitAfter(content, []byte("\n"))
	for i, start := range starts {
		for n := start; isTheirs[start] && n <= len(lines) && (i+1 == len(starts) || n < starts[i+1]); n++ {
			lines[n-1] = []byte("\n")
		}
	}
	return true, writeWhole(in.file, bytes.NewReader(bytes.Join(lines, nil)))
}

// mentionsForgotten looks in every cell. A number is likelier a mark than an id, unless the columns are in doubt.
func (l *loader) mentionsForgotten(cells []string, isInDoubt bool) bool {
	return slices.ContainsFunc(cells, func(text string) bool {
		text = cell.Tidy(text)
		if _, isNumber := cell.ParseNumber(text); isNumber && !isInDoubt {
			return false
		}
		return l.IsForgotten(text, "") || isInDoubt && l.Folder != schema.Logs && l.IsForgotten("", text) ||
			isInDoubt && strings.ContainsAny(text, ",;\t|") && l.HideIDs(text) != text
	})
}
