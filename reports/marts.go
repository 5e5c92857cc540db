package reports

import (
	"cmp"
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

// writeMarts makes the marts, in rounds of those that wait for no other.
func writeMarts(ctx context.Context, j *job.Job, folder string, waiting []string) (err error) {
	if err := j.DB.Exec(ctx, "attach ':memory:' as previous"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, j.DB.Exec(context.WithoutCancel(ctx), "detach previous")) }()
	slicer := &slicer{}
	if slices.ContainsFunc(waiting, isStudentMart) {
		if err := viewPreviousMastery(ctx, j); err != nil {
			return err
		}
		if slicer, err = newSlicer(ctx, j.DB); err != nil {
			return err
		}
	}

	total := len(waiting)
	var done atomic.Int32
	for len(waiting) > 0 {
		round := nextRound(waiting)
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(min(martsAtOnce, j.Settings.Threads))
		for _, mart := range round {
			group.Go(func() error {
				if err := writeMart(ctx, j, slicer, mart, folder); err != nil {
					return fmt.Errorf("sql/%s.sql: %w", mart, err)
				}
				j.Progress.Advance("publishing", int(done.Add(1)), total)
				return nil
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
		waiting = slices.DeleteFunc(waiting, func(mart string) bool { return slices.Contains(round, mart) })
	}
	return nil
}

// nextRound picks the marts that read none of those still waiting, or else all that are left.
func nextRound(waiting []string) (round []string) {
	isWaiting := func(mart string) bool { return slices.Contains(waiting, mart) }
	for _, mart := range waiting {
		if !slices.Contains(ledgerMarts, mart) && !slices.ContainsFunc(sql.MartsRead(mart), isWaiting) {
			round = append(round, mart)
		}
	}
	if round == nil {
		return slices.Clone(waiting)
	}
	return round
}

// martParams are the values that a mart may name, as $run_id and so on.
func martParams(j *job.Job) store.Params {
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

// writeMart runs a mart once, into the snapshot, and copies the table from there to Parquet.
func writeMart(ctx context.Context, j *job.Job, slicer *slicer, mart, folder string) error {
	db, err := j.DB.Connect()
	if err != nil {
		return err
	}
	defer db.Close()
	name := path.Base(mart)
	table := "snapshot." + store.Identifier(name)
	if err := slicer.create(ctx, db, mart, martParams(j)); err != nil {
		return err
	}

	description, columns := sql.Documentation(mart)
	if err := db.Define(commentOn(table, description, columns)); err != nil {
		return err
	}
	return db.Exec(ctx, "copy "+table+" to "+store.Literal(filepath.Join(folder, config.ParquetDir, name+".parquet"))+" (format parquet)")
}

// commentOn gives the statements that describe a table and its columns.
func commentOn(table, description string, columns map[string]string) string {
	var statements strings.Builder
	fmt.Fprintf(&statements, "comment on table %s is %s;", table, store.Literal(description))
	for column, description := range columns {
		fmt.Fprintf(&statements, "comment on column %s.%s is %s;", table, store.Identifier(column), store.Literal(description))
	}
	return statements.String()
}

// martsOfWarnings lists the marts that a new warning puts out of date.
func martsOfWarnings() (marts []string) {
	var readsWarnings func(mart string) bool
	readsWarnings = func(mart string) bool {
		return strings.Contains(sql.Text(mart), "run_warnings") ||
			slices.ContainsFunc(sql.MartsRead(mart), func(read string) bool { return read != mart && readsWarnings(read) })
	}
	for _, mart := range sql.Names("marts") {
		if readsWarnings(mart) && !slices.Contains(ledgerMarts, mart) {
			marts = append(marts, mart)
		}
	}
	return marts
}

func rewriteMarts(ctx context.Context, j *job.Job, folder string, marts []string) error {
	for _, mart := range marts {
		if err := j.DB.Exec(ctx, "drop table snapshot."+store.Identifier(path.Base(mart))); err != nil {
			return err
		}
	}
	return writeMarts(ctx, j, folder, marts)
}
