// Package ingest reads the files under data/ into the store.
//
// Go turns each file into typed rows in a staging table; the queries of sql/staging then tell new
// rows from repeats and corrections. docs/inputs.md states the rules.
package ingest

import (
	"context"
	"fmt"
	"strings"
	"unicode"

	"tracebook/internal/job"
	"tracebook/internal/store"
	"tracebook/sql"
)

// Summary counts what stands set aside among the files now in the folders.
type Summary struct {
	FilesSetAside int
	RowsRejected  int // in files that otherwise loaded
}

// Only so many rejected rows get a note; rejected_rows has them all.
const (
	notedRowsPerFile = 3
	notedRows        = 15
)

// Run loads every new or changed input file. A bad file or row is set aside and is no error.
func Run(ctx context.Context, j *job.Job) (Summary, error) {
	sizing, err := newSizing(ctx, j.DB)
	if err != nil {
		return Summary{}, err
	}
	return sizing.run(ctx, j)
}

func (s sizing) run(ctx context.Context, j *job.Job) (Summary, error) {
	options, err := newOptions(j.Settings)
	if err != nil {
		return Summary{}, err
	}
	ledger, err := readLedger(ctx, j.DB)
	if err != nil {
		return Summary{}, err
	}
	for _, f := range folders {
		l := loader{Job: j, sizing: s, folder: f, options: options, ledger: ledger}
		if err := l.load(ctx); err != nil {
			return Summary{}, fmt.Errorf("loading data/%s: %w", f.name, err)
		}
	}
	return report(ctx, j)
}

// Templates gives the header line, without a line ending, of each folder that holds tables.
func Templates() map[string]string {
	templates := map[string]string{}
	for _, f := range folders {
		if f.template != nil {
			templates[f.name] = strings.Join(f.template, ",")
		}
	}
	return templates
}

// problem is a file that stands set aside, or one of the first rejected rows of another.
type problem struct {
	Path         string
	Line         int
	Reason       string
	IsWholeFile  bool
	RowsRejected int
}

func readProblems(ctx context.Context, j *job.Job) ([]problem, error) {
	return store.Select[problem](ctx, j.DB, sql.Text("staging/set_aside"), store.Params{"rows_per_file": notedRowsPerFile})
}

func report(ctx context.Context, j *job.Job) (Summary, error) {
	problems, err := readProblems(ctx, j)
	var summary Summary
	noted := 0
	for i, p := range problems {
		if p.IsWholeFile {
			summary.FilesSetAside++
			j.Progress.Note("%s: %s (the file was set aside)", place(p.Path, p.Line), p.Reason)
			continue
		}
		if i == 0 || problems[i-1].Path != p.Path {
			summary.RowsRejected += p.RowsRejected
		}
		if noted < notedRows {
			noted++
			j.Progress.Note("%s: %s", place(p.Path, p.Line), p.Reason)
		}
	}
	if more := summary.RowsRejected - noted; more > 0 {
		j.Progress.Note("and %d more: see the table rejected_rows", more)
	}
	return summary, err
}

// place names a line of a file, safely for a terminal.
func place(path string, line int) string {
	if strings.ContainsFunc(path, unicode.IsControl) {
		path = fmt.Sprintf("%q", path)
	}
	if line == 0 {
		return path
	}
	return fmt.Sprintf("%s, line %d", path, line)
}
