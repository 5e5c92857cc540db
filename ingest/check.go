package ingest

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"tracebook/internal/job"
	"tracebook/internal/store"
	"tracebook/sql"
)

// Describe says, in lines of text, how each file now in the folders was read and where the folders
// do not fit each other. It quotes no answer.
func Describe(ctx context.Context, j *job.Job) ([]string, error) {
	files, err := store.Select[struct {
		Path, Format, Columns                             string
		RunID, Read, Loaded, Duplicate, Skipped, Rejected int
	}](ctx, j.DB, sql.Text("staging/checked_files"))
	if err != nil {
		return nil, err
	}
	problems, err := readProblems(ctx, j)
	if err != nil {
		return nil, err
	}
	problemsOf := map[string][]problem{}
	for _, p := range problems {
		problemsOf[p.Path] = append(problemsOf[p.Path], p)
	}

	var lines []string
	add := func(label, format string, args ...any) {
		lines = append(lines, fmt.Sprintf("  %-12s ", label)+fmt.Sprintf(format, args...))
	}
	for _, f := range files {
		if f.Read == 0 && len(problemsOf[f.Path]) == 0 { // as the templates of init, which would bury the rest
			lines = append(lines, f.Path+": no rows", "")
			continue
		}
		lines = append(lines, f.Path)
		add("format", "%s", cmp.Or(f.Format, "unknown"))
		for line := range strings.Lines(f.Columns) {
			meaning, names, _ := strings.Cut(strings.TrimSpace(line), "\t")
			add(meaning, "%s", names)
		}
		add("rows", "%d read: %d loaded, %d duplicate, %d skipped, %d rejected", f.Read, f.Loaded, f.Duplicate, f.Skipped, f.Rejected)
		if f.RunID != j.RunID {
			add("", "as read by run %d; it has not changed since", f.RunID)
		}
		for _, p := range problemsOf[f.Path] {
			label := "rejected"
			if p.IsWholeFile {
				label = "set aside"
			}
			if p.Line > 0 {
				p.Reason = fmt.Sprintf("line %d: %s", p.Line, p.Reason)
			}
			add(label, "%s", p.Reason)
		}
		lines = append(lines, "")
	}
	mismatches, err := describeMismatches(ctx, j.DB)
	return append(append(lines, mismatches...), fmt.Sprintf("Checked %d file(s); nothing was changed.", len(files))), err
}

func describeMismatches(ctx context.Context, db *store.DB) (lines []string, err error) {
	mismatches, err := store.Select[struct {
		Mismatch string
		Cases    int
		Path     string
		Line     int
		Example  string
	}](ctx, db, sql.Text("staging/mismatches"))
	for _, m := range mismatches {
		first := strings.Trim(place(m.Path, m.Line)+": "+m.Example, ": ")
		lines = append(lines, fmt.Sprintf("Warning: %d %s (%s)", m.Cases, m.Mismatch, first))
	}
	return lines, err
}
