package forget_test

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tracebook/internal/config"
	"tracebook/internal/job"
	"tracebook/internal/job/jobtest"
	"tracebook/internal/store"
	"tracebook/pipeline"
	"tracebook/pipeline/forget"
)

func write(t testing.TB, root, name, content string) {
	path := filepath.Join(root, "data", name)
	jobtest.Must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	jobtest.Must(t, os.WriteFile(path, []byte(content), 0o600))
}

func tryRun(ctx context.Context, root string, plan pipeline.Plan) error {
	settings := jobtest.Settings()
	settings.Threads, settings.Tracing.MaxEpochs = 1, 1
	_, err := pipeline.Run(ctx, root, settings, plan, jobtest.Silent{})
	return err
}

func run(t *testing.T, root string, plan pipeline.Plan) {
	t.Helper()
	jobtest.Must(t, tryRun(t.Context(), root, plan))
}

// forgetting runs forget.Student, and hands its result to then.
func forgetting(id string, then func(forget.Erasure) error) pipeline.Plan {
	return pipeline.Forgetting(nil, func(ctx context.Context, j *job.Job) error {
		erasure, err := forget.Student(ctx, j, id)
		if err != nil {
			return err
		}
		return then(erasure)
	})
}

// expect compares a query's one column, as text, with the rows wanted.
func expect(t testing.TB, db *store.DB, query string, want ...string) {
	t.Helper()
	got, err := store.Select[string](t.Context(), db, query)
	jobtest.Must(t, err)
	if strings.Join(got, "\n") != strings.Join(want, "\n") {
		t.Errorf("%s\n got %q\nwant %q", query, got, want)
	}
}

func expectStored(t *testing.T, root, query string, want ...string) {
	t.Helper()
	db, err := store.Open(t.Context(), filepath.Join(root, config.StoreFile), 1)
	jobtest.Must(t, err)
	defer db.Close()
	expect(t, db, query, want...)
}

// holders lists the files outside data/ that hold a word: in their bytes or, since Parquet and
// DuckDB compress text, in their rows.
func holders(t *testing.T, root, word string) (paths []string) {
	t.Helper()
	db, err := store.Open(t.Context(), "", 1)
	jobtest.Must(t, err)
	defer db.Close()
	holds := func(tables ...string) bool {
		for i, table := range tables {
			tables[i] = "select 1 from " + table + " as fields where contains(fields::text, $word)"
		}
		rows, err := store.Select[int](t.Context(), db, strings.Join(tables, " union all "), store.Params{"word": word})
		jobtest.Must(t, err)
		return len(rows) > 0
	}
	for _, folder := range []string{config.PrivateDir, config.PublishedDir} {
		jobtest.Must(t, filepath.WalkDir(filepath.Join(root, folder), func(path string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.Type().IsRegular() {
				return err
			}
			content, err := os.ReadFile(path)
			isHeld := bytes.Contains(content, []byte(word))
			switch filepath.Ext(path) {
			case ".parquet":
				isHeld = isHeld || holds("read_parquet("+store.Literal(path)+")")
			case ".duckdb":
				jobtest.Must(t, db.Exec(t.Context(), "attach "+store.Literal(path)+" as searched (read_only)"))
				tables, err := store.Select[string](t.Context(), db,
					"select 'searched.' || table_name from duckdb_tables() where database_name = 'searched'")
				jobtest.Must(t, err)
				isHeld = isHeld || holds(tables...)
				jobtest.Must(t, db.Exec(t.Context(), "detach searched"))
			}
			if isHeld {
				paths = append(paths, entry.Name())
			}
			return err
		}))
	}
	return paths
}
