package marts

import (
	"context"
	"errors"
	"os"

	"github.com/apache/arrow-go/v18/arrow"

	"tracebook/internal/rowgroups"
	"tracebook/internal/store"
	"tracebook/sql"
)

// FullRowGroup is the size under which a file's last row group takes in the added rows, so that small ones don't pile up.
var FullRowGroup int64 = 50_000

// updateParquet writes a file with the rows of a table that update has changed, in the same order. Row groups that
// lose no row are copied from the previous file as they are.
func updateParquet(ctx context.Context, db *store.DB, table, previous, path string) (err error) {
	old, err := rowgroups.Open(previous)
	if err != nil {
		return err
	}
	defer old.Close()
	bounds := []int64{0}
	for i, rows := range old.Rows() {
		bounds = append(bounds, bounds[i]+rows)
	}
	p := store.Params{"file": store.WithoutGlob(previous)}
	isStale, staleRows, err := staleGroups(ctx, db, bounds, p)
	if err != nil {
		return err
	}
	if staleRows >= bounds[len(bounds)-1]/2 {
		return db.ToParquet(ctx, table, path)
	}
	w, err := rowgroups.Create(path, old)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, w.Close()) }()
	for first, next := 0, 0; first < len(isStale) && err == nil; first = next {
		for next < len(isStale) && isStale[next] == isStale[first] {
			next++
		}
		if !isStale[first] {
			err = w.Take(old, first, next)
			continue
		}
		p["first"], p["next"], p["is_end"] = bounds[first], bounds[min(next, len(bounds)-1)], next == len(isStale)
		err = takeKeptRows(ctx, db, w, path+".part", p)
	}
	return err
}

// staleGroups marks the row groups that must be written again, and counts their rows. It adds one for the added rows.
func staleGroups(ctx context.Context, db *store.DB, bounds []int64, file store.Params) (isStale []bool, rows int64, err error) {
	groups, group := len(bounds)-1, 0
	isStale = make([]bool, groups+1)
	isStale[groups] = true
	if groups > 0 && bounds[groups]-bounds[groups-1] < FullRowGroup {
		isStale[groups-1] = true
	}
	err = db.Batches(ctx, "reports/update:replaced_rows", func(batch arrow.RecordBatch) error {
		for _, row := range store.Column[int64](batch, "file_row_number") {
			for row >= bounds[group+1] {
				group++
			}
			isStale[group] = true
		}
		return nil
	}, file)
	for i := range groups {
		if isStale[i] {
			rows += bounds[i+1] - bounds[i]
		}
	}
	return isStale, rows, err
}

func takeKeptRows(ctx context.Context, db *store.DB, w *rowgroups.Writer, scratch string, p store.Params) error {
	defer os.Remove(scratch)
	if err := db.ToParquet(ctx, "("+sql.Text("reports/update:kept_rows")+")", scratch, p); err != nil {
		return err
	}
	part, err := rowgroups.Open(scratch)
	if err != nil {
		return err
	}
	return errors.Join(w.Take(part, 0, len(part.Rows())), part.Close())
}
