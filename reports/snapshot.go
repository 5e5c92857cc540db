package reports

import (
	"context"
	"errors"
	"path/filepath"

	"tracebook/internal/config"
	"tracebook/internal/job"
	"tracebook/internal/store"
)

// writeSnapshot fills a folder with the DuckDB file, the Parquet files and the report.
func writeSnapshot(ctx context.Context, j *job.Job, folder string) (err error) {
	// BI tools ship 1.x clients, which cannot open the newest format. A draft needs no log to recover from.
	attach := "attach " + store.Literal(filepath.Join(folder, config.SnapshotFile)) +
		" as snapshot (storage_version 'v1.0.0', recovery_mode no_wal_writes)"
	if err := j.DB.Exec(ctx, attach); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, j.DB.Exec(context.WithoutCancel(ctx), "detach snapshot")) }()

	if err := writeMarts(ctx, j, folder); err != nil {
		return err
	}
	if err := check(ctx, j.DB); err != nil {
		return err
	}
	if err := writePages(ctx, j, folder); err != nil {
		return err
	}
	return j.DB.Exec(ctx, "checkpoint snapshot") // detach would too, but might not report a full disk
}
