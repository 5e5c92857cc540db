package reports_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"tracebook/internal/config"
	"tracebook/internal/job/jobtest"
	"tracebook/internal/pipeline"
	"tracebook/internal/store"
)

// nights is a project that a test fills, runs and queries, night after night.
type nights struct {
	t        *testing.T
	root     string
	settings config.Settings
}

func newNights(t *testing.T, files map[string]string) *nights {
	n := &nights{t, filepath.Join(t.TempDir(), "year [7]'s"), config.Defaults()} // DuckDB could take this for a pattern
	n.settings.Threads = 2
	for name, content := range files {
		n.write(name, content)
	}
	return n
}

func (n *nights) write(name, content string) {
	file := filepath.Join(n.root, config.DataDir, name)
	jobtest.Must(n.t, os.MkdirAll(filepath.Dir(file), 0o700))
	jobtest.Must(n.t, os.WriteFile(file, []byte(content), 0o600))
}

func (n *nights) run(options pipeline.Options) {
	n.t.Helper()
	n.carryOut(pipeline.Nightly(options))
}

func (n *nights) carryOut(plan pipeline.Plan) {
	n.t.Helper()
	outcome, err := pipeline.Run(n.t.Context(), n.root, n.settings, plan, jobtest.Silent{})
	if err != nil || outcome.FilesSetAside+outcome.RowsRejected > 0 {
		n.t.Fatalf("%+v, %v", outcome, err)
	}
}

// rows queries the publication. Each row is its values joined by spaces, without the nulls.
func (n *nights) rows(t *testing.T, query string) []string {
	t.Helper()
	db, err := store.Open(t.Context(), "", 1)
	jobtest.Must(t, err)
	defer db.Close()
	snapshot := store.Literal(filepath.Join(n.root, config.CurrentLink, config.SnapshotFile))
	jobtest.Must(t, db.Exec(t.Context(), "attach "+snapshot+" as published (read_only); use published"))
	got, err := store.Select[string](t.Context(), db, "select concat_ws(' ', *columns(*)) from ("+query+")")
	jobtest.Must(t, err)
	return got
}

func (n *nights) expect(t *testing.T, query string, want ...string) {
	t.Helper()
	if got := n.rows(t, query); !slices.Equal(got, want) {
		t.Errorf("%s\n got %q\nwant %q", query, got, want)
	}
}
