// Package postgres copies a publication into a schema of a PostgreSQL database.
//
// One transaction deletes each table's rows and copies in the new ones. That is slower than TRUNCATE, or than swapping
// tables, but those would show an older snapshot empty tables, and a swap would leave grants and views behind.
// Readers wait only for a table that must be altered or dropped, and those come last.
package postgres

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"tracebook/internal/job"
	"tracebook/internal/store"
	"tracebook/sql"
)

// Options say where an export goes.
type Options struct {
	Connection *pgx.ConnConfig // from ParseConnection
	Schema     string
	Wait       time.Duration // the longest wait for another export, or for a lock
	Progress   job.Progress
}

// Publication calls read with the publication that is current at that moment.
type Publication func(read func(*store.DB) error) error

// Result tells what was exported.
type Result struct {
	Tables, Rows int
	Warnings     []string // of tables and columns that stay only because something depends on them
}

type export struct {
	Options
	tx        pgx.Tx
	totalRows int
	toVacuum  []string
	result    Result
}

// Export makes the schema's tables those of the publication, all at once or not at all.
func Export(ctx context.Context, publication Publication, options Options) (Result, error) {
	conn, err := connect(ctx, options.Connection)
	if err != nil {
		return Result{}, err
	}
	defer disconnect(ctx, conn)
	e := &export{Options: options}
	// The publication is opened only in our turn, so that an export that waited cannot bring back an older one.
	if err = e.begin(ctx, conn); err == nil {
		err = publication(func(db *store.DB) error { return e.replace(ctx, db) })
	}
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return Result{}, fmt.Errorf("%w\nNothing was changed in PostgreSQL", err)
	}
	if err := e.tx.Commit(context.WithoutCancel(ctx)); err != nil {
		return Result{}, fmt.Errorf("committing: %w\nThe old publication or the new one stands; export again", err)
	}
	// The export stands from here on. Vacuuming frees the old rows' space; truncating would lock readers out.
	if len(e.toVacuum) > 0 {
		if _, err := conn.Exec(ctx, "vacuum (truncate false, skip_locked) "+strings.Join(e.toVacuum, ", ")); err != nil {
			e.Progress.Note("exported, but left the old rows to autovacuum: %v", err)
		}
	}
	return e.result, nil
}

// begin opens the transaction, waits for its turn, and makes the schema if need be.
func (e *export) begin(ctx context.Context, conn *pgx.Conn) (err error) {
	// A stricter default level would hide the rows of the export that we wait for.
	if e.tx, err = conn.BeginTx(ctx, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}); err != nil {
		return err
	}
	milliseconds := min(max(e.Wait.Milliseconds(), 1), math.MaxInt32) // 0 would mean no limit
	if _, err := e.tx.Exec(ctx, sql.Text("export/postgres:settings"), strconv.FormatInt(milliseconds, 10)); err != nil {
		return err
	}
	if err := e.takeTurn(ctx); err != nil {
		return err
	}
	// IF NOT EXISTS would need the right to make schemas even when it makes none.
	hasSchema, err := selectValue[bool](ctx, e.tx, sql.Text("export/postgres:has_schema"), e.Schema)
	if err != nil || hasSchema {
		return err
	}
	if err := e.exec(ctx, "create schema "+identifier(e.Schema)); err != nil {
		return fmt.Errorf("making the schema %s: %w", identifier(e.Schema), err)
	}
	return nil
}

func (e *export) replace(ctx context.Context, db *store.DB) error {
	tables, err := readTables(ctx, db, e.Progress)
	if err != nil {
		return err
	}
	e.result.Tables = len(tables)
	for _, t := range tables {
		e.totalRows += t.RowCount
	}
	changes, err := e.lockAndPlan(ctx, append(tables, ledger))
	if err != nil {
		return err
	}
	var quiet, blocking []change
	var staying []string
	for _, c := range changes {
		if c.blocksReaders() {
			blocking = append(blocking, c)
		} else {
			quiet = append(quiet, c)
		}
		if !c.isDrop() && c.name != ledgerName {
			staying = append(staying, c.name)
		}
		e.result.Warnings = append(e.result.Warnings, c.warnings...)
	}
	fill := func(c change) error { return e.fill(ctx, db, c) }
	for _, step := range []func() error{
		func() error { return forTables(changes, func(c change) error { return e.empty(ctx, c) }) },
		func() error { return forTables(quiet, fill) },
		func() error { return e.lockOutReaders(ctx, blocking) },
		func() error { return forTables(blocking, fill) },
		func() error { return e.writeLedger(ctx, staying) },
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// lockAndPlan reads the schema again once it holds the locks, since a table may have changed while it waited.
func (e *export) lockAndPlan(ctx context.Context, tables []table) ([]change, error) {
	held, err := e.readSchema(ctx)
	if err != nil {
		return nil, err
	}
	if err := e.lockOutWriters(ctx, slices.DeleteFunc(held, func(r relation) bool { return !r.isOurs })); err != nil {
		return nil, err
	}
	if held, err = e.readSchema(ctx); err != nil {
		return nil, err
	}
	return plan(e.Schema, tables, held)
}

func (e *export) empty(ctx context.Context, c change) error {
	if c.old == nil || c.isDrop() {
		return nil
	}
	e.toVacuum = append(e.toVacuum, e.qualified(c.name))
	return e.exec(ctx, "delete from only "+e.qualified(c.name))
}

// fill gives an empty table its shape, comments, rows and statistics.
func (e *export) fill(ctx context.Context, db *store.DB, c change) error {
	if err := e.exec(ctx, slices.Concat(c.statements, c.comments)...); err != nil || c.isDrop() || c.name == ledgerName {
		return err
	}
	if c.new != nil {
		if rows, err := e.copyRows(ctx, db, c.new); err != nil {
			return err
		} else if rows > 0 {
			return e.analyze(ctx, e.qualified(c.name))
		}
	}
	return e.clearSample(ctx, c.name)
}

func forTables(changes []change, apply func(change) error) error {
	for _, c := range changes {
		if err := apply(c); err != nil {
			return fmt.Errorf("exporting %s: %w", identifier(c.name), err)
		}
	}
	return nil
}

func (e *export) exec(ctx context.Context, statements ...string) error {
	if len(statements) == 0 {
		return nil
	}
	return e.tx.Conn().PgConn().Exec(ctx, strings.Join(statements, ";\n")).Close()
}

func (e *export) qualified(table string) string { return identifier(e.Schema, table) }
