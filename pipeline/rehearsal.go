package pipeline

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"tracebook/ingest"
	"tracebook/internal/config"
	"tracebook/internal/job"
)

// Rehearse ingests into a temporary copy of the store, and describes the inputs as the next run
// would find them. It takes no lock and writes nothing in the project.
func Rehearse(ctx context.Context, root string, settings config.Settings, progress job.Progress) (lines []string, summary ingest.Summary, err error) {
	scratch, err := os.MkdirTemp("", "tracebook-check-")
	if err != nil {
		return nil, summary, err
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, "copy.duckdb")
	if err := copyStore(filepath.Join(root, config.StoreFile), path); err != nil {
		lines = []string{"The files were not compared with what is already stored: " + err.Error(), ""}
		path = filepath.Join(scratch, "empty.duckdb")
	}
	db, err := Open(ctx, path, settings)
	if err != nil {
		return nil, summary, err
	}
	defer db.Close()
	if err := db.Migrate(ctx); err != nil {
		return nil, summary, err
	}
	j := &job.Job{Root: root, Settings: settings, DB: db, Progress: withoutNotes{progress}}
	if summary, err = ingest.Run(ctx, j); err != nil {
		return nil, summary, err
	}
	described, err := ingest.Describe(ctx, j)
	return append(lines, described...), summary, err
}

type withoutNotes struct{ job.Progress }

func (withoutNotes) Note(string, ...any) {}

// copyStore copies a database and its log, if they exist. Opening it instead would lock out a run.
// A copy made while neither changed is as sound as what a killed run leaves.
func copyStore(from, to string) error {
	const log = ".wal"
	before := [2]version{versionOf(from), versionOf(from + log)}
	err := errors.Join(copyFile(from, to), copyFile(from+log, to+log))
	if before != [2]version{versionOf(from), versionOf(from + log)} {
		return errors.New("a run is writing to the store")
	}
	return err
}

type version struct{ size, modified int64 }

func versionOf(path string) version {
	info, err := os.Stat(path)
	if err != nil {
		return version{}
	}
	return version{info.Size(), info.ModTime().UnixNano()}
}

func copyFile(from, to string) error {
	original, err := os.Open(from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer original.Close()
	copied, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(copied, original)
	return errors.Join(err, copied.Close())
}
