// Package marts makes the published tables, in a database that is attached as snapshot.
package marts

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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

// Write makes every mart, and copies each to its Parquet file.
func (d *Draft) Write(ctx context.Context) (err error) {
	j := d.Job
	if err := j.DB.Run(ctx, "reports/previous:attach"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, j.DB.Run(context.WithoutCancel(ctx), "reports/previous:detach")) }()
	if err := viewPreviousMastery(ctx, j); err != nil {
		return err
	}
	return d.write(ctx, sql.Marts())
}

// Renew makes anew the marts that the time since Write has put out of date, and those that new warnings have.
func (d *Draft) Renew(ctx context.Context, hasNewWarnings bool) error {
	var stale []sql.Mart
	for _, m := range slices.Concat(inRounds(sql.Marts())...) {
		readsWarnings := strings.Contains(sql.Text(m.Query), "run_warnings") || readsAny(m, stale)
		if m.Is(sql.Ledger) || hasNewWarnings && readsWarnings {
			stale = append(stale, m)
		}
	}
	return d.write(ctx, stale)
}

func (d *Draft) write(ctx context.Context, marts []sql.Mart) error {
	j := d.Job
	var done atomic.Int32
	for _, round := range inRounds(marts) {
		group, ctx := errgroup.WithContext(ctx)
		if group.SetLimit(min(martsAtOnce, j.Settings.Threads)); j.DB.HasNoLog {
			group.SetLimit(1)
		}
		for _, mart := range round {
			group.Go(func() error {
				defer func() { j.Progress.Advance("publishing", int(done.Add(1)), len(marts)) }()
				return d.writeMart(ctx, mart)
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
	}
	return nil
}

// inRounds orders marts so that each reads only those of earlier rounds. The ledger's come last.
func inRounds(waiting []sql.Mart) (rounds [][]sql.Mart) {
	for len(waiting) > 0 {
		var round, later []sql.Mart
		for _, mart := range waiting {
			if mart.Is(sql.Ledger) || readsAny(mart, waiting) {
				later = append(later, mart)
			} else {
				round = append(round, mart)
			}
		}
		if round == nil {
			round, later = later, nil
		}
		rounds, waiting = append(rounds, round), later
	}
	return rounds
}

func readsAny(mart sql.Mart, others []sql.Mart) bool {
	return slices.ContainsFunc(others, func(other sql.Mart) bool { return slices.Contains(mart.Reads, other.Name) })
}

// params are the values that any mart may name, as $run_id and so on.
func params(j *job.Job) store.Params {
	return store.Params{
		"run_id":           j.RunID,
		"timezone":         cmp.Or(j.Settings.Timezone, "UTC"),
		"min_attempts":     j.Settings.Mastery.MinAttempts,
		"struggling_below": j.Settings.Mastery.StrugglingBelow,
		"mastered_from":    j.Settings.Mastery.MasteredFrom,
		"widest_interval":  j.Settings.Mastery.WidestInterval,
		"stuck_attempts":   j.Settings.Mastery.StuckAttempts,
		"stale_days":       j.Settings.Mastery.StaleDays,
	}
}

func (d *Draft) writeMart(ctx context.Context, mart sql.Mart) error {
	db, err := d.DB.Connect()
	if err != nil {
		return err
	}
	defer db.Close()
	if d.isUpdated(mart) {
		return d.update(ctx, db, mart)
	}
	table, write := "snapshot."+mart.Name, db.BuildAs
	for _, slice := range d.studentsOf(mart).slices {
		if err := write(ctx, table, mart.Query, params(d.Job), slice); err != nil {
			return err
		}
		write = db.Insert
	}
	if err := Describe(db, table, mart.Description, mart.Columns); err != nil {
		return err
	}
	return db.ToParquet(ctx, table, parquetOf(d.Folder, mart))
}

func parquetOf(folder string, mart sql.Mart) string {
	return filepath.Join(folder, config.ParquetDir, mart.Name+".parquet")
}

// Describe sets the comments on a table and its columns.
func Describe(db *store.DB, table, description string, columns map[string]string) error {
	statements := fmt.Sprintf("comment on table %s is %s;", table, store.Literal(description))
	for column, description := range columns {
		statements += fmt.Sprintf("comment on column %s.%s is %s;", table, store.Identifier(column),
			store.Literal(description))
	}
	return db.Define(statements)
}
