package reports

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"tracebook/internal/config"
	"tracebook/internal/job"
	"tracebook/internal/store"
	"tracebook/sql"
)

// martsAtOnce lets one mart's serial steps overlap another's. DuckDB spreads each over its
// threads anyway, and more at once would only divide the memory further.
const martsAtOnce = 2

// ledgerMarts are written last, so that they account for the time spent on the others.
var ledgerMarts = []string{"marts/run_stages", "marts/runs"}

// writeSnapshot fills a folder with the DuckDB file, the Parquet files and the report.
func writeSnapshot(ctx context.Context, j *job.Job, folder string) (err error) {
	// BI tools ship 1.x clients, which cannot open the newest format. A draft needs no log to recover from.
	attach := "attach " + store.Literal(filepath.Join(folder, config.SnapshotFile)) +
		" as snapshot (storage_version 'v1.0.0', recovery_mode no_wal_writes)"
	if err := j.DB.Exec(ctx, attach); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, j.DB.Exec(context.WithoutCancel(ctx), "detach snapshot")) }()

	marts := sql.Names("marts")
	total := len(marts)
	marts = slices.DeleteFunc(marts, func(mart string) bool { return slices.Contains(ledgerMarts, mart) })
	var done atomic.Int32
	for _, round := range [][]string{marts, ledgerMarts} {
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(min(martsAtOnce, j.Settings.Threads))
		for _, mart := range round {
			group.Go(func() error {
				if err := writeMart(ctx, j.DB, mart, folder); err != nil {
					return fmt.Errorf("sql/%s.sql: %w", mart, err)
				}
				j.Progress.Advance("publishing", int(done.Add(1)), total)
				return nil
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
	}
	if err := check(ctx, j.DB); err != nil {
		return err
	}
	if err := writePages(ctx, j, folder); err != nil {
		return err
	}
	return j.DB.Exec(ctx, "checkpoint snapshot") // detach would too, but might not report a full disk
}

// writeMart runs a mart once, into the snapshot, and copies the table from there to Parquet.
func writeMart(ctx context.Context, working *store.DB, mart, folder string) error {
	db, err := working.Connect()
	if err != nil {
		return err
	}
	defer db.Close()
	name := path.Base(mart)
	table := "snapshot." + store.Identifier(name)
	if err := db.Exec(ctx, "create table "+table+" as "+sql.Text(mart)); err != nil {
		return err
	}

	var statements strings.Builder
	description, columns := sql.Documentation(mart)
	fmt.Fprintf(&statements, "comment on table %s is %s;", table, store.Literal(description))
	for column, description := range columns {
		fmt.Fprintf(&statements, "comment on column %s.%s is %s;", table, store.Identifier(column), store.Literal(description))
	}
	fmt.Fprintf(&statements, "copy %s to %s (format parquet)", table, store.Literal(filepath.Join(folder, config.ParquetDir, name+".parquet")))
	return db.Exec(ctx, statements.String())
}
