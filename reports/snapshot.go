package reports

import (
	"context"
	"errors"
	"path/filepath"

	"tracebook/internal/config"
	"tracebook/internal/job"
	"tracebook/internal/store"
	"tracebook/sql"
)

// writeSnapshot fills a folder with the DuckDB file, the Parquet files and the report.
func writeSnapshot(ctx context.Context, j *job.Job, folder string) (failedQueries int, err error) {
	if err := j.DB.Exec(ctx, attachSnapshot(folder)); err != nil {
		return 0, err
	}
	defer func() {
		err = errors.Join(err, j.DB.Exec(context.WithoutCancel(ctx), "detach database if exists snapshot"))
	}()

	if err := writeMarts(ctx, j, folder, sql.Names("marts")); err != nil {
		return 0, err
	}
	if err := check(ctx, j.DB); err != nil {
		return 0, err
	}
	if failedQueries, err = writeOwnTables(ctx, j, folder); err != nil {
		return 0, err
	}
	if err := writePages(ctx, j, folder); err != nil {
		return 0, err
	}
	return failedQueries, j.DB.Exec(ctx, "checkpoint snapshot") // detach would too, but might not report a full disk
}

func attachSnapshot(folder string) string {
	// BI tools ship 1.x clients, which cannot open the newest format. A draft needs no log to recover from.
	return "attach " + store.Literal(filepath.Join(folder, config.SnapshotFile)) +
		" as snapshot (storage_version 'v1.0.0', recovery_mode no_wal_writes)"
}
