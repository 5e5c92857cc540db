// Package jobtest gives a test a job over an empty project, with a real store.
package jobtest

import (
	"path/filepath"
	"testing"

	"tracebook/internal/config"
	"tracebook/internal/job"
	"tracebook/internal/store"
)

// New returns a job with default settings and no language model, whose folder and store go when the test ends.
func New(t testing.TB) *job.Job {
	t.Helper()
	root := t.TempDir()
	db, err := store.Open(t.Context(), filepath.Join(root, "store.duckdb"), 0)
	Must(t, err)
	t.Cleanup(db.Close)
	Must(t, db.Migrate(t.Context()))
	settings := Settings()
	return &job.Job{Root: root, Settings: settings, DB: db, RunID: 1, Progress: Silent{}}
}

// Must stops the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Select returns a query's rows, as store.Select does.
func Select[T any](t testing.TB, j *job.Job, query string) []T {
	t.Helper()
	rows, err := store.Select[T](t.Context(), j.DB, query)
	Must(t, err)
	return rows
}

// Silent is a job.Progress that says nothing.
type Silent struct{}

func (Silent) Advance(string, int, int) {}
func (Silent) Note(string, ...any)      {}

// Settings are the defaults, without any language model that this user has fetched.
func Settings() config.Settings {
	settings := config.Defaults()
	settings.Grading.LanguageModel = "none"
	return settings
}
