package ingest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tracebook/internal/job"
	"tracebook/internal/job/jobtest"
	"tracebook/sql"
)

// project is a folder and a store that a test delivers files to.
type project struct {
	*job.Job
	t     testing.TB
	notes []string
}

func newProject(t testing.TB) *project {
	p := &project{Job: jobtest.New(t), t: t}
	p.Progress = p
	return p
}

func (p *project) Advance(string, int, int) {}

func (p *project) Note(format string, args ...any) {
	p.notes = append(p.notes, fmt.Sprintf(format, args...))
}

func (p *project) write(path, content string) *project {
	path = filepath.Join(p.Root, "data", path)
	jobtest.Must(p.t, os.MkdirAll(filepath.Dir(path), 0o700))
	jobtest.Must(p.t, os.WriteFile(path, []byte(content), 0o600))
	return p
}

func (p *project) remove(path string) *project {
	jobtest.Must(p.t, os.RemoveAll(filepath.Join(p.Root, "data", path)))
	return p
}

// run ingests, and expects so many files and rows to stand set aside.
func (p *project) run(filesSetAside, rowsRejected int) *project {
	p.t.Helper()
	p.notes = nil
	summary, err := Run(p.t.Context(), p.Job)
	jobtest.Must(p.t, err)
	if want := (Summary{filesSetAside, rowsRejected}); summary != want {
		p.t.Fatalf("summary %+v, want %+v; notes: %q", summary, want, p.notes)
	}
	return p
}

// rows gives each row of a query as its values joined by spaces, without the nulls.
func (p *project) rows(query string) []string {
	p.t.Helper()
	return jobtest.Select[string](p.t, p.Job,
		"with source_files as ("+sql.Text("marts/source_files")+"), rejected_rows as ("+sql.Text("marts/rejected_rows")+
			") select concat_ws(' ', *columns(*)) from ("+query+")")
}

func (p *project) expect(query string, want ...string) *project {
	p.t.Helper()
	if got := p.rows(query); !slices.Equal(got, want) {
		p.t.Fatalf("%s\n got %q\nwant %q", query, got, want)
	}
	return p
}

func (p *project) expectNote(part string) *project {
	p.t.Helper()
	if !strings.Contains(strings.Join(p.notes, "\n"), part) {
		p.t.Fatalf("no note says %q: %q", part, p.notes)
	}
	return p
}

const (
	attempts = `select student_id, item_id, string_agg(concept_id, '+' order by concept_id), format('{:g}', round(credit, 2)) from logged_attempts
		group by student_id, item_id, credit, answered_at, position, attempt_id order by student_id, answered_at, position, attempt_id`
	counts = "select rows_read, rows_loaded, rows_duplicate, rows_skipped, rows_rejected from source_files order by path"
)
