package ingest

import (
	"cmp"
	"context"
	"errors"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/schema"
	"tracebook/internal/job"
)

// Mention is what one input file holds of a student.
type Mention struct {
	Path       string
	DeliveryID int   // 0 if this version of the file has not been read
	Lines      []int // of their rows
	IsUnread   bool  // some of the file can't be read, so it may hold more
}

// Mentions lists the files with rows of a student or of their answers, and those that can't be
// searched. It adds those that it finds to the ids of their answers.
func Mentions(ctx context.Context, j *job.Job, student string, answers map[string]bool) (mentions []Mention, err error) {
	for _, f := range schema.Folders {
		if f.Index("student_id") < 0 && f.Index("answer_id") < 0 {
			continue
		}
		l, err := listFolder(ctx, j, f)
		if err != nil {
			return nil, err
		}
		ids := map[string]int{}
		for _, d := range l.Deliveries {
			ids[d.Fingerprint+d.Path] = d.DeliveryID
		}
		for i, in := range l.inputs {
			m := Mention{Path: in.Path, DeliveryID: ids[in.Fingerprint+in.Path]}
			search := func(f *format.File, table format.Table) error { return m.search(f, table, student, answers) }
			if m.IsUnread = in.Problem != "" || l.open(in, search) != nil; m.IsUnread || len(m.Lines) > 0 {
				mentions = append(mentions, m)
			}
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			j.Progress.Advance("searching "+f.Name, i+1, len(l.inputs))
		}
	}
	return mentions, nil
}

func (m *Mention) search(f *format.File, table format.Table, student string, answers map[string]bool) error {
	layout := f.Layout(table.Header)
	whose, unread := layout.Whose(), layout.Check()
	namesThem := layout.NamesStudent(func(id string) bool { return id == student })
	err := table.Rows(func(row format.Row) error {
		switch id, answer := whose(row.Cells); {
		case errors.Is(row.Err, schema.ErrSkip):
		case row.Err != nil:
			unread = row.Err
		case f.Folder == schema.Tables && namesThem(row.Cells),
			id == student, cell.Identifier.IsMissing(id) && answers[answer]:
			if m.Lines = append(m.Lines, row.Line); answer != "" {
				answers[answer] = true
			}
		}
		return nil
	})
	return cmp.Or(err, unread)
}
