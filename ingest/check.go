package ingest

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"tracebook/ingest/merge"
	"tracebook/internal/job"
	"tracebook/internal/store"
)

// Description says how each file now in the folders was read, and where the folders do not fit each other.
// It quotes no answer.
type Description struct {
	Files    []FileDescription `json:"files"`
	Warnings []string          `json:"warnings"`
}

// FileDescription is how one file was read.
type FileDescription struct {
	Path          string    `json:"path"`
	Folder        string    `json:"folder"` // that it was read for
	Format        string    `json:"format"`
	Meanings      []Meaning `json:"columns"`
	RowsRead      int       `json:"rows_read"`
	RowsLoaded    int       `json:"rows_loaded"`
	RowsDuplicate int       `json:"rows_duplicate"`
	RowsSkipped   int       `json:"rows_skipped"`
	RowsRejected  int       `json:"rows_rejected"`
	ReadByRun     int       `json:"read_by_run,omitzero"` // if the file has not changed since
	Problems      []Problem `json:"problems"`
	DeliveryID    int       `json:"-"`
	Columns       string    `json:"-"` // the meanings, as they are stored
}

// Meaning is one of Tracebook's columns, or "not used" or "subgroups", and what the file has for it.
type Meaning struct {
	Meaning string `json:"meaning"`
	Source  string `json:"source"`
}

// Describe describes the files as the store has read them.
func Describe(ctx context.Context, j *job.Job) (d Description, err error) {
	var mismatches []struct {
		Mismatch, Path, Example string
		Cases, Line             int
	}
	problems, err := readProblems(ctx, j)
	err = cmp.Or(err, store.Fill(ctx, j.DB, &mismatches, "staging/check:mismatches"),
		store.Fill(ctx, j.DB, &d.Files, "staging/check:files", store.Params{"run_id": j.RunID}))
	problemsOf := map[int][]Problem{}
	for _, p := range problems {
		problemsOf[p.DeliveryID] = append(problemsOf[p.DeliveryID], p)
	}
	for i := range d.Files {
		f := &d.Files[i]
		f.Problems = problemsOf[f.DeliveryID]
		for line := range strings.Lines(f.Columns) {
			meaning, source, _ := strings.Cut(strings.TrimSpace(line), "\t")
			f.Meanings = append(f.Meanings, Meaning{meaning, source})
		}
	}
	for _, f := range d.Files {
		delete(problemsOf, f.DeliveryID)
	}
	for _, p := range problems {
		if _, isGone := problemsOf[p.DeliveryID]; isGone {
			d.Warnings = append(d.Warnings, merge.Place(p.Path, p.Line)+": "+p.Reason)
		}
	}
	d.Warnings = append(d.Warnings, unreadPlaces(j.Root)...)
	for _, m := range mismatches {
		first := strings.Trim(merge.Place(m.Path, m.Line)+": "+m.Example, ": ")
		d.Warnings = append(d.Warnings, fmt.Sprintf("%d %s (%s)", m.Cases, m.Mismatch, first))
	}
	return d, err
}

// Lines is the description as text.
func (d Description) Lines() (lines []string) {
	add := func(label, format string, args ...any) {
		lines = append(lines, fmt.Sprintf("  %-12s ", label)+fmt.Sprintf(format, args...))
	}
	files := len(d.Files)
	for _, f := range d.Files {
		if f.RowsRead == 0 && len(f.Problems) == 0 { // as the templates of init, which would bury the rest
			lines = append(lines, f.Path+": no rows", "")
			continue
		}
		if (merge.Delivery{Folder: f.Folder, Path: f.Path}).IsBorrowed() {
			f.Path += ", for data/" + f.Folder
			files--
		}
		lines = append(lines, f.Path)
		add("format", "%s", f.Format)
		for _, m := range f.Meanings {
			add(m.Meaning, "%s", m.Source)
		}
		add("rows", "%d read: %d loaded, %d duplicate, %d skipped, %d rejected",
			f.RowsRead, f.RowsLoaded, f.RowsDuplicate, f.RowsSkipped, f.RowsRejected)
		if f.ReadByRun != 0 {
			add("", "as read by run %d; it has not changed since", f.ReadByRun)
		}
		for _, p := range f.Problems {
			if p.Line > 0 {
				p.Reason = fmt.Sprintf("line %d: %s", p.Line, p.Reason)
			}
			add(map[bool]string{true: "set aside", false: "rejected"}[p.IsWholeFile], "%s", p.Reason)
		}
		lines = append(lines, "")
	}
	for _, warning := range d.Warnings {
		lines = append(lines, "Warning: "+warning)
	}
	return append(lines, fmt.Sprintf("Checked %d file(s); nothing was changed.", files))
}
