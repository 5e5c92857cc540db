package marts

import (
	"context"
	"path/filepath"
	"slices"

	"tracebook/internal/config"
	"tracebook/internal/disk"
	"tracebook/internal/store"
	"tracebook/sql"
)

// Attach opens the draft's DuckDB file as snapshot. An update starts from a copy of the previous one, with only the
// tables that will be updated.
func (d *Draft) Attach(ctx context.Context) error {
	if !d.IsUpdate() {
		return Attach(ctx, d.DB, d.Folder)
	}
	err := disk.Copy(filepath.Join(d.scores.previous, config.SnapshotFile), filepath.Join(d.Folder, config.SnapshotFile))
	if err != nil {
		return err
	}
	if err := Attach(ctx, d.DB, d.Folder); err != nil {
		return err
	}
	tables, err := store.Rows[string](ctx, d.DB, "reports/update:tables")
	if err != nil {
		return err
	}
	for _, mart := range sql.Marts() {
		if d.isUpdated(mart) {
			tables = slices.DeleteFunc(tables, func(table string) bool { return table == mart.Name })
		}
	}
	statements := ""
	for _, table := range tables {
		statements += "drop table snapshot.main." + store.Identifier(table) + ";"
	}
	return d.DB.Exec(ctx, statements)
}

func (d *Draft) studentsOf(mart sql.Mart) students {
	switch {
	case mart.Is(sql.Scores):
		return d.scores
	case mart.Is(sql.ByStudent):
		return d.standing
	}
	return everyone
}

// isUpdated tells whether a mart keeps the rows of students who have not changed. One of changes has none for them.
func (d *Draft) isUpdated(mart sql.Mart) bool {
	return d.studentsOf(mart).previous != "" && !mart.Is(sql.SinceLastNight)
}

// update makes the changed students' rows of a mart, and writes those that differ. It needs a connection of its own.
func (d *Draft) update(ctx context.Context, db *store.DB, mart sql.Mart) error {
	changed, table := d.studentsOf(mart), "snapshot."+mart.Name
	p := store.Params{"table": table}
	if err := db.Run(ctx, "reports/update:begin", p); err != nil {
		return err
	}
	for _, slice := range changed.slices {
		fresh := "create or replace temp table fresh_rows as " + sql.Text(mart.Query)
		if err := db.Exec(ctx, fresh, params(d.Job), slice); err != nil {
			return err
		}
		if err := db.Run(ctx, "reports/update:compare", p, slice); err != nil {
			return err
		}
	}
	if err := db.Exec(ctx, "delete from "+table+" where student_id in (from replaced_students);"+
		"insert into "+table+" from added_rows"); err != nil {
		return err
	}
	return updateParquet(ctx, db, table, parquetOf(changed.previous, mart), parquetOf(d.Folder, mart))
}
