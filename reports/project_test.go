package reports_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"tracebook/internal/config"
	"tracebook/internal/job/jobtest"
	"tracebook/internal/store"
	"tracebook/pipeline"
)

// project is a folder that a test fills, runs and queries, night after night.
type project struct {
	t        *testing.T
	root     string
	settings config.Settings
}

func newProject(t *testing.T, files map[string]string) *project {
	p := &project{t, filepath.Join(t.TempDir(), "year [7]'s"), jobtest.Settings()} // DuckDB could take this for a pattern
	p.settings.Threads = 2
	jobtest.Must(t, os.Mkdir(p.root, 0o700))
	for name, content := range files {
		p.write(name, content)
	}
	return p
}

func (p *project) write(name, content string) {
	file := filepath.Join(p.root, config.DataDir, name)
	jobtest.Must(p.t, os.MkdirAll(filepath.Dir(file), 0o700))
	jobtest.Must(p.t, os.WriteFile(file, []byte(content), 0o600))
}

func (p *project) run(options pipeline.Options) {
	p.t.Helper()
	p.carryOut(pipeline.Nightly(options))
}

// carryOut fails if any input is set aside.
func (p *project) carryOut(plan pipeline.Plan) {
	p.t.Helper()
	outcome, err := pipeline.Run(p.t.Context(), p.root, p.settings, plan, jobtest.Silent{})
	if err != nil || outcome.FilesSetAside+outcome.RowsRejected > 0 {
		p.t.Fatalf("%+v, %v", outcome, err)
	}
}

// open attaches the publication, as published, to a database.
func (p *project) open(path string) *store.DB {
	db, err := store.Open(p.t.Context(), path, 1)
	jobtest.Must(p.t, err)
	snapshot := store.Literal(filepath.Join(p.root, config.CurrentLink, config.SnapshotFile))
	jobtest.Must(p.t, db.Exec(p.t.Context(), "attach "+snapshot+" as published (read_only)"))
	return db
}

func (p *project) rows(t *testing.T, query string) []string {
	t.Helper()
	db := p.open("")
	defer db.Close()
	jobtest.Must(t, db.Exec(t.Context(), "use published"))
	return district{t, db}.rows(query)
}

func (p *project) expect(t *testing.T, query string, want ...string) {
	t.Helper()
	expectRows(t, query, p.rows(t, query), want)
}

// district is a project's store after one run, with a copy of the publication to change, as snapshot.
type district struct {
	*testing.T
	db *store.DB
}

// runDistrict lets rows be set aside.
func runDistrict(t *testing.T, files map[string]string) district {
	p := newProject(t, files)
	p.settings.Tracing.MaxEpochs = 4
	_, err := pipeline.Run(t.Context(), p.root, p.settings, pipeline.Nightly(pipeline.Options{}), jobtest.Silent{})
	jobtest.Must(t, err)
	db := p.open(filepath.Join(p.root, config.StoreFile))
	t.Cleanup(db.Close)
	jobtest.Must(t, db.Exec(t.Context(), "attach ':memory:' as snapshot; copy from database published to snapshot"))
	return district{t, db}
}

// rows gives each row as its values joined by spaces, without the nulls.
func (d district) rows(query string) []string {
	d.Helper()
	rows, err := store.Select[string](d.Context(), d.db, "select concat_ws(' ', *columns(*)) from ("+query+")",
		store.Params{"run_id": 3, "timezone": "UTC"})
	jobtest.Must(d, err)
	return rows
}

// shows takes a lone "" for no rows.
func (d district) shows(query string, want ...string) {
	d.Helper()
	expectRows(d.T, query, d.rows(query), slices.DeleteFunc(want, func(row string) bool { return row == "" }))
}

func expectRows(t *testing.T, query string, got, want []string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s\n got %q\nwant %q", query, got, want)
	}
}
