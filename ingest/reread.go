package ingest

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"sync"

	"tracebook/internal/job"
	"tracebook/internal/store"
	"tracebook/sql"
)

// StudentID spells an id as the store does. It is empty if no row could name a student so.
func StudentID(written string) string {
	if id := tidy(written); !identifier.isMissing(id) {
		return id
	}
	return ""
}

// Mention is what one input file holds of a student.
type Mention struct {
	Path       string
	DeliveryID int   // 0 if this version of the file has not been read
	Lines      []int // of their rows
	IsUnread   bool  // some of the file can't be read, so it may hold more
}

// Mentions lists the files with rows of a student or of their answers, and those that can't be
// searched. It also returns the ids of their answers, those given and those found.
func Mentions(ctx context.Context, j *job.Job, student string, answerIDs []string) (mentions []Mention, answers map[string]bool, err error) {
	answers = map[string]bool{}
	for _, id := range answerIDs {
		answers[id] = true
	}
	for _, f := range folders {
		if f.index("student_id") < 0 && f.index("answer_id") < 0 {
			continue
		}
		l, found, err := listFolder(ctx, j, f)
		if err != nil {
			return nil, nil, err
		}
		deliveryIDs := map[string]int{}
		for _, e := range l.ledger.entries {
			deliveryIDs[e.Fingerprint+e.Path] = e.ID
		}
		for i, d := range found {
			m := Mention{Path: d.Path, DeliveryID: deliveryIDs[d.Fingerprint+d.Path]}
			m.IsUnread = d.Problem != "" || l.open(d, func(c container) error { return l.search(d, c, student, answers, &m) }) != nil
			if m.IsUnread || len(m.Lines) > 0 {
				mentions = append(mentions, m)
			}
			if err := ctx.Err(); err != nil {
				return nil, nil, err
			}
			j.Progress.Advance("searching "+f.name, i+1, len(found))
		}
	}
	return mentions, answers, nil
}

func (l *loader) search(d *delivery, c container, student string, answers map[string]bool, m *Mention) error {
	if c.header() == nil {
		return nil
	}
	layout := l.layout(c.header())
	if d.isPlatform {
		layout = newLayout(l.folder, c.header(), nil)
	}
	studentOf, answerOf := layout.columnText("student_id"), layout.columnText("answer_id")
	unread := layout.check()
	for {
		cells, line, err := c.next()
		switch {
		case errors.Is(err, io.EOF):
			return unread
		case errors.Is(err, errSkip):
		case err != nil && isOfRow(err):
			unread = err
		case err != nil:
			return err
		case studentOf(cells) == student, identifier.isMissing(studentOf(cells)) && answers[answerOf(cells)]:
			m.Lines = append(m.Lines, line)
			if answer := answerOf(cells); answer != "" {
				answers[answer] = true
			}
		}
	}
}

// Restage fills staged_<folder> with the rows of some earlier deliveries, under the row ids that
// they had, from any file that still holds their bytes. It returns those that it could not read
// as they were read then. Call it inside a transaction.
func Restage(ctx context.Context, j *job.Job, folderName string, ids []int) (lost []int, err error) {
	f := folders[slices.IndexFunc(folders, func(f *folder) bool { return f.name == folderName })]
	l, found, err := listFolder(ctx, j, f)
	if err != nil {
		return nil, err
	}
	files := map[string]*delivery{}
	for _, d := range found {
		files[d.Fingerprint], files[d.Fingerprint+d.Path] = d, d
	}
	if l.staging, err = newStaging(ctx, j.DB, f); err != nil {
		return nil, err
	}
	for _, e := range l.ledger.entries {
		done, isWanted := slices.BinarySearch(ids, e.ID)
		if !isWanted {
			continue
		}
		file := cmp.Or(files[e.Fingerprint+e.Path], files[e.Fingerprint])
		if file == nil {
			lost = append(lost, e.ID)
			continue
		}
		d := &delivery{entry: entry{ID: e.ID, Path: file.Path, Fingerprint: e.Fingerprint}, file: file.file, size: file.size}
		if l.open(d, func(c container) error { return l.read(d, c) }) != nil ||
			e.Timezone != "" && d.Timezone != e.Timezone || d.usesPath && d.Path != e.Path {
			lost = append(lost, e.ID)
		}
		j.Progress.Advance("reading "+f.name, done+1, len(ids))
	}
	if err := l.staging.finish(); err != nil {
		return nil, err
	}
	if f == logs {
		if err := j.DB.Exec(ctx, renameItems("staging/moodle_restaged")); err != nil {
			return nil, err
		}
	}
	return lost, j.DB.Exec(ctx, "drop table staged_rejections; drop table staged_displacements; delete from staged_"+f.name+
		" where delivery_of(row_id)"+among, idsParam(lost))
}

// Remerge compares the restaged logs with the store, and runs statements on each slice of merged_logs.
func Remerge(ctx context.Context, j *job.Job, statements string) (err error) {
	l := &loader{Job: j, folder: logs, staging: &staging{}, temporaries: map[string]string{}}
	if l.sizing, err = newSizing(ctx, j.DB); err != nil {
		return err
	}
	if l.staging.rows, err = store.SelectOne[int](ctx, j.DB, "select count(*) from staged_logs"); err != nil {
		return err
	}
	if err := l.eachMergedSlice(ctx, nil, func(int) string { return statements + ";" }); err != nil {
		return err
	}
	return l.dropTemporaries(ctx)
}

func listFolder(ctx context.Context, j *job.Job, f *folder) (l *loader, found []*delivery, err error) {
	l = &loader{Job: j, folder: f}
	if l.options, err = newOptions(j.Settings); err != nil {
		return nil, nil, err
	}
	if l.ledger, err = readLedger(ctx, j.DB); err != nil {
		return nil, nil, err
	}
	found, err = l.list(nil)
	l.allColumnNames = sync.OnceValue(func() map[string]bool { return l.findColumnNames(found) })
	return l, found, err
}

// keepCorrected is the statement that keeps what staged rows replace, for taking them back.
func keepCorrected(table string) string {
	return "insert into corrected_" + table + " by name " + sql.Text("forget/corrected_"+table) + ";"
}
