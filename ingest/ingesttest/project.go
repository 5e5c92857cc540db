// Package ingesttest gives the tests of ingest and its parts a project to deliver files to.
package ingesttest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tracebook/ingest"
	"tracebook/internal/job"
	"tracebook/internal/job/jobtest"
	"tracebook/internal/store"
	"tracebook/sql"
)

// Project is a folder and a store that a test delivers files to.
type Project struct {
	*job.Job
	t     testing.TB
	Notes []string
}

// New gives an empty project.
func New(t testing.TB) *Project {
	p := &Project{Job: jobtest.New(t), t: t}
	p.Progress = p
	return p
}

func (p *Project) Advance(string, int, int) {}

func (p *Project) Note(format string, args ...any) {
	p.Notes = append(p.Notes, fmt.Sprintf(format, args...))
}

func (p *Project) Write(path, content string) *Project {
	path = filepath.Join(p.Root, "data", path)
	jobtest.Must(p.t, os.MkdirAll(filepath.Dir(path), 0o700))
	jobtest.Must(p.t, os.WriteFile(path, []byte(content), 0o600))
	return p
}

func (p *Project) Remove(path string) *Project {
	jobtest.Must(p.t, os.RemoveAll(filepath.Join(p.Root, "data", path)))
	return p
}

// Load is a night whose outcome does not matter yet.
func (p *Project) Load() {
	p.t.Helper()
	_, err := ingest.Run(p.t.Context(), p.Job)
	jobtest.Must(p.t, err)
	p.RunID++
}

// Run ingests, and expects so many files and rows to stand set aside.
func (p *Project) Run(filesSetAside, rowsRejected int) *Project {
	p.t.Helper()
	p.Notes = nil
	summary, err := ingest.Run(p.t.Context(), p.Job)
	jobtest.Must(p.t, err)
	if want := (ingest.Summary{FilesSetAside: filesSetAside, RowsRejected: rowsRejected}); summary != want {
		p.t.Fatalf("summary %+v, want %+v; notes: %q", summary, want, p.Notes)
	}
	return p
}

// Rows gives each row of a query as its values joined by spaces, without the nulls.
func (p *Project) Rows(query string) []string {
	p.t.Helper()
	return jobtest.Select[string](p.t, p.Job,
		"with source_files as ("+sql.Text("marts/source_files")+"), rejected_rows as ("+sql.Text("marts/rejected_rows")+
			") select concat_ws(' ', *columns(*)) from ("+query+")")
}

func (p *Project) Expect(query string, want ...string) *Project {
	p.t.Helper()
	if got := p.Rows(query); !slices.Equal(got, want) {
		p.t.Fatalf("%s\n got %q\nwant %q", query, got, want)
	}
	return p
}

func (p *Project) ExpectNote(part string) *Project {
	p.t.Helper()
	if !strings.Contains(strings.Join(p.Notes, "\n"), part) {
		p.t.Fatalf("no note says %q: %q", part, p.Notes)
	}
	return p
}

// The queries that most tests ask.
const (
	Attempts = `select student_id, item_id, string_agg(concept_id, '+' order by concept_id),
			format('{:g}', round(credit, 2)) from logged_attempts
		group by student_id, item_id, credit, answered_at, position, attempt_id
		order by student_id, answered_at, position, attempt_id`
	Counts = "select rows_read, rows_loaded, rows_duplicate, rows_skipped, rows_rejected from source_files order by path"
)

// Exported is a query's result as a file of the type that the extension names.
func (p *Project) Exported(extension, query string) string {
	p.t.Helper()
	file := filepath.Join(p.t.TempDir(), "export"+extension)
	jobtest.Must(p.t, p.DB.Exec(p.t.Context(), "copy ("+query+") to "+store.Literal(file)))
	content, err := os.ReadFile(file)
	jobtest.Must(p.t, err)
	return string(content)
}

func (p *Project) Export(path, query string) *Project {
	p.t.Helper()
	return p.Write(path, p.Exported(filepath.Ext(path), query))
}
