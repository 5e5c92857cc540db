package store

import (
	"context"
	"fmt"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"

	"tracebook/sql"
)

// The functions here take the name of SQL in package sql, and put it in their errors.

// Run is Exec by name.
func (db *DB) Run(ctx context.Context, name string, params ...Params) error {
	return named(name, db.Exec(ctx, sql.Text(name), params...))
}

// Build replaces the table that a query is named for: the last part of its name.
func (db *DB) Build(ctx context.Context, name string, params ...Params) error {
	return db.BuildAs(ctx, tableOf(name), name, params...)
}

// BuildAs is Build for a table of another name.
func (db *DB) BuildAs(ctx context.Context, table, name string, params ...Params) error {
	return named(name, db.Exec(ctx, "create or replace table "+table+" as "+sql.Text(name), params...))
}

// BuildTemporary is Build for a table that only this connection sees.
func (db *DB) BuildTemporary(ctx context.Context, name string, params ...Params) error {
	return named(name, db.Exec(ctx, "create or replace temp table "+tableOf(name)+" as "+sql.Text(name), params...))
}

// Insert adds a query's rows to a table, matching columns by name.
func (db *DB) Insert(ctx context.Context, table, name string, params ...Params) error {
	return named(name, db.Exec(ctx, "insert into "+table+" by name "+sql.Text(name), params...))
}

// Extend is Insert into the table that a query is named for.
func (db *DB) Extend(ctx context.Context, name string, params ...Params) error {
	return db.Insert(ctx, tableOf(name), name, params...)
}

// Drop removes those of the tables that exist.
func (db *DB) Drop(ctx context.Context, tables ...string) error {
	return db.Exec(ctx, "drop table if exists "+strings.Join(tables, "; drop table if exists "))
}

// Batches is Stream by name.
func (db *DB) Batches(ctx context.Context, name string, each func(arrow.RecordBatch) error, params ...Params) error {
	var own error // of each, which is no fault of the query
	err := db.Stream(ctx, sql.Text(name), func(batch arrow.RecordBatch) error { own = each(batch); return own }, params...)
	if own != nil {
		return own
	}
	return named(name, err)
}

// Rows is Select by name.
func Rows[T any](ctx context.Context, db *DB, name string, params ...Params) ([]T, error) {
	rows, err := Select[T](ctx, db, sql.Text(name), params...)
	return rows, named(name, err)
}

// Row returns the first of Rows, or T's zero value when there is none.
func Row[T any](ctx context.Context, db *DB, name string, params ...Params) (T, error) {
	return first(Rows[T](ctx, db, name, params...))
}

// Fill sets a variable to Rows, so that several reads can share one check of their errors.
func Fill[T any](ctx context.Context, db *DB, rows *[]T, name string, params ...Params) (err error) {
	*rows, err = Rows[T](ctx, db, name, params...)
	return err
}

func tableOf(name string) string { return name[strings.LastIndexAny(name, "/:")+1:] }

func named(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("sql/%s: %w", name, err)
}
