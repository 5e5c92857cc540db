package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"tracebook/ingest"
	"tracebook/internal/config"
	"tracebook/internal/disk"
	"tracebook/internal/job"
)

// Check is what a dry run finds.
type Check struct {
	ingest.Summary
	ingest.Description
	NotCompared string `json:"not_compared,omitzero"` // why the files were not compared with what is stored
}

// DryRun ingests into a temporary copy of the store, and describes the inputs as the next run
// would find them. It takes no lock and writes nothing in the project.
func DryRun(ctx context.Context, root string, settings config.Settings, progress job.Progress) (c Check, err error) {
	scratch, err := os.MkdirTemp("", "tracebook-check-")
	if err != nil {
		return c, err
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, "copy.duckdb")
	if err := copyStore(filepath.Join(root, config.StoreFile), path); err != nil {
		c.NotCompared, path = err.Error(), filepath.Join(scratch, "empty.duckdb")
	}
	db, err := Open(ctx, path, settings)
	if err != nil {
		return c, err
	}
	defer db.Close()
	j := &job.Job{Root: root, Settings: settings, DB: db, Progress: withoutNotes{progress}}
	if err = db.Migrate(ctx); err == nil {
		c.Summary, err = ingest.DryRun(ctx, j)
	}
	if err == nil {
		c.Description, err = ingest.Describe(ctx, j)
	}
	return c, err
}

type withoutNotes struct{ job.Progress }

func (withoutNotes) Note(string, ...any) {}

// copyStore copies a database and its log, if they exist. Opening it instead would lock out a run.
// A copy made while neither changed is as sound as what a killed run leaves.
func copyStore(from, to string) error {
	const log = ".wal"
	before := stampOf(from) + stampOf(from+log)
	err := errors.Join(copyIfThere(from, to), copyIfThere(from+log, to+log))
	if before != stampOf(from)+stampOf(from+log) {
		return errors.New("a run is writing to the store")
	}
	return err
}

func stampOf(path string) string {
	if info, err := os.Stat(path); err == nil {
		return fmt.Sprintln(info.Size(), info.ModTime().UnixNano())
	}
	return ""
}

func copyIfThere(from, to string) error {
	if err := disk.Copy(from, to); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
