package ingest

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/merge"
	"tracebook/ingest/platform"
	"tracebook/ingest/schema"
)

// open hands a file to use, as a table of the platform or the format that it shows, unless it holds nothing.
func (l *loader) open(in *input, use func(*format.File, format.Table) error) error {
	f, err := l.openBytes(in)
	if err != nil {
		return err
	}
	defer f.Close()
	f.ShownOrder, f.Home = in.DateOrder, schema.Named(in.Home())
	table, err := platform.Read(f)
	if in.Format, in.ScriptHash = f.Format, l.scriptRead(f.Format); in.IsBorrowed() && !platform.IsQuizReport(f.Format) {
		return nil // it has just been replaced, and its own folder reads it
	} else if err != nil || table.Header == nil {
		return err
	}
	return use(f, table)
}

func (l *loader) openBytes(in *input) (*format.File, error) {
	return l.Open(in.file, belowFolder(in.Path), in.Bytes)
}

// unread is the same file, for a reading that must not count.
func (in *input) unread() *input {
	d := merge.Delivery{Folder: in.Folder, Path: in.Path, Fingerprint: in.Fingerprint, Bytes: in.Bytes, DateOrder: in.DateOrder}
	return &input{Delivery: d, file: in.file}
}

// rowWriter takes what a reading makes of each row.
type rowWriter interface {
	Add(rowID int64, row []cell.Value)
	Reject(rowID int64, reason string)
	Displace(rowID int64, line int)
	Failure() error
}

// read stages a file's rows. An error sets the file aside.
func (l *loader) read(in *input, f *format.File, table format.Table, w rowWriter) error {
	if l.Folder == schema.Tables {
		return l.readTable(in, f, table, w)
	}
	p := schema.NewParser(f.Layout(table.Header), l.zone, l.DateOrder, table.Any)
	p.Calendar.ShownOrder, in.Columns = &f.ShownOrder, strings.TrimSpace(p.Describe()+"\n"+strings.Join(f.Notes, "\n"))
	if err := p.Check(); err != nil && l.Folder == schema.Logs && p.Place("correct") < 0 && p.Place("score") < 0 {
		return fmt.Errorf(`%w. A gradebook needs a row for each student, a column "Student", and headings such as "Q1 /4"`, err)
	} else if err != nil {
		return err
	} else if err := p.CheckMapping(l.allColumnNames); err != nil {
		return err
	}
	if err := cmp.Or(l.checkTitles(f, table), p.CheckPeople(f.Name)); err != nil {
		return err
	}
	isNextQuiz := f.IsGradebook &&
		platform.AreTwoQuizzes(platform.QuizName(l.Find(in.PreviousID).Path), platform.QuizName(in.Path))
	if (in.isCopy || in.continuesOther) && (f.UsesPath || isNextQuiz) { // the same bytes elsewhere are other facts
		in.isCopy, in.PreviousID = false, in.lastAtPath
	}
	// A copy says nothing new. Its ratings are staged all the same, so that an unusable one is reported where it is now.
	isOnlyCounted := in.isCopy && l.Folder != schema.Ratings
	mayWithdraw := in.PreviousID != 0 && !in.isCopy && (!f.HasOwnHeader || f.IsGradebook)
	isKeptOut, rater := l.Screen(&in.Delivery, f.UsesPath, p.Layout), l.Folder.Index("rater_id")
	number, unmarked, rowID := 0, 0, int64(0)
	add := func(values []cell.Value) {
		if rater >= 0 {
			values[rater].Text = l.Alias(values[rater].Text)
		}
		w.Add(rowID, values)
	}
	err := table.Rows(func(row format.Row) error {
		err, isLast := row.Err, row.Line == in.ending.Line
		if isLast && in.hasStaleLast || err == nil && isKeptOut(row.Cells) {
			err = schema.ErrSkip
		} else if err == nil {
			err = p.Parse(row.Cells)
		}
		in.RowsRead++
		number = max(number+1, row.Line)
		if rowID = merge.RowID(in.DeliveryID, number); isLast && in.Ending == "" {
			if in.Ending = in.ending.String(); !in.hasStaleLast {
				in.EndingRowID = rowID
			}
		}
		switch {
		case isOnlyCounted && (err == nil || errors.Is(err, schema.ErrRevision)):
			in.RowsDuplicate++
			return nil
		case err == nil:
			p.Emit(row.Cells, add)
		case errors.Is(err, schema.ErrRevision) && !isKeptOut(row.Cells):
			return nil
		case errors.Is(err, schema.ErrSkip):
			if in.RowsSkipped++; !errors.Is(err, schema.ErrNoMark) {
				return nil
			}
			if unmarked++; !mayWithdraw {
				return nil
			}
			p.Emit(row.Cells, add)
		case errors.Is(err, cell.ErrAmbiguousDate), errors.Is(err, schema.ErrOtherHeader):
			return format.ErrorAt(row.Line, "%w", err)
		default:
			in.RowsRejected++
			w.Reject(rowID, err.Error())
		}
		if number != row.Line {
			w.Displace(rowID, row.Line)
		}
		return w.Failure()
	})
	for r := range f.Revisions {
		if r.DeliveryID = in.DeliveryID; !isKeptOut([]string{r.StudentID}) { // a platform's first column is the student
			in.revisions = append(in.revisions, r)
		}
	}
	if in.DateOrder = f.ShownOrder; p.Calendar.HasUsedZone && !p.Calendar.HasOwnZone {
		in.Timezone = l.zone.String()
	}
	if in.IsBorrowed() && in.RowsRead == in.RowsSkipped { // so that it is listed only where it gives something
		in.RowsRead, in.RowsSkipped = 0, 0
	}
	if err == nil && l.Folder == schema.Logs && (!f.HasOwnHeader || f.Format == platform.Gradebook) {
		return l.checkMarks(in, unmarked, !f.HasOwnHeader)
	}
	return err
}

// findColumnNames gives the folded names in the headers of the files.
func (l *loader) findColumnNames() map[string]bool {
	names := map[string]bool{}
	for _, in := range l.inputs {
		if in.Fingerprint == "" {
			continue // it is no regular file, or can't be read
		}
		unshared := in.unread()
		_ = l.open(unshared, func(_ *format.File, table format.Table) error { // its own reading reports a fault
			for _, name := range table.Header {
				names[cell.Fold(name)] = true
			}
			return nil
		})
	}
	return names
}
