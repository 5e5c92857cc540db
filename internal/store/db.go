// Package store is Tracebook's one door to DuckDB: statements go in, Arrow batches come out,
// and columns are appended as Arrow batches.
//
// It calls the driver's C bindings and not database/sql, whose Arrow support needs a build tag,
// holds whole results in memory, and cannot share a transaction with an append.
package store

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	duck "github.com/duckdb/duckdb-go/v2/mapping"
	"github.com/dustin/go-humanize"
)

// DB is one connection. It runs one statement at a time; Connect gives another.
type DB struct {
	database     duck.Database
	conn         duck.Connection
	ownsDatabase bool
	logFolders   []string // see makeRoomForLog
	HasNoLog     bool     // each commit writes the file, so only one connection may write at a time
}

// Open opens a database file as it is, or a database in memory when path is empty. With 0
// threads it uses every core.
func Open(ctx context.Context, path string, threads int) (*DB, error) {
	settings := [][2]string{
		{"autoinstall_known_extensions", "false"},
		{"checkpoint_threshold", "256MB"}, // a small night then needs only the checkpoint at its end
	}
	var opened DB
	hasNoLog, err := opened.makeRoomForLog(path)
	if err != nil {
		return nil, err
	}
	if hasNoLog {
		settings = append(settings,
			[2]string{"checkpoint_threshold", "0B"}, [2]string{"auto_checkpoint_skip_wal_threshold", "0"})
	}
	if threads > 0 {
		settings = append(settings, [2]string{"threads", strconv.Itoa(threads)})
	}

	var config duck.Config
	duck.CreateConfig(&config)
	defer duck.DestroyConfig(&config)
	for _, setting := range settings {
		if duck.SetConfig(config, setting[0], setting[1]) == duck.StateError {
			return nil, fmt.Errorf("DuckDB refuses %s = %s", setting[0], setting[1])
		}
	}

	var message string
	if duck.OpenExt(path, &opened.database, config, &message) == duck.StateError {
		opened.removeLogFolders()
		return nil, fmt.Errorf("opening %s: %s", path, message)
	}
	db, err := opened.Connect()
	if err != nil {
		duck.Close(&opened.database)
		return nil, err
	}
	db.ownsDatabase, db.HasNoLog, db.logFolders = true, hasNoLog, opened.logFolders
	if err := db.Exec(ctx, "set global timezone = 'UTC'"); err != nil {
		db.Close()
		return nil, err
	}
	return db, nil
}

// AttachDraft attaches a file that is thrown away after a crash, and so needs no log to recover from.
func (db *DB) AttachDraft(ctx context.Context, file, name string, options ...string) error {
	if _, err := db.makeRoomForLog(file); err != nil {
		return err
	}
	options = append(options, "recovery_mode no_wal_writes")
	return db.Exec(ctx, "attach "+Literal(file)+" as "+name+" ("+strings.Join(append(options, "type duckdb"), ", ")+")")
}

// Connect opens another connection to the same database, with its own transaction and
// temporary tables. Close it before the one that Open returned.
func (db *DB) Connect() (*DB, error) {
	other := &DB{database: db.database, HasNoLog: db.HasNoLog}
	if duck.Connect(db.database, &other.conn) == duck.StateError {
		return nil, errors.New("cannot connect to the database")
	}
	return other, nil
}

// Close ends the connection and, on the one that Open returned, the database.
func (db *DB) Close() {
	duck.Disconnect(&db.conn)
	if db.ownsDatabase {
		duck.Close(&db.database)
		db.removeLogFolders()
	}
}

// Transaction commits all that work does on this connection, or none of it.
func (db *DB) Transaction(ctx context.Context, work func() error) error {
	if err := db.Exec(ctx, "begin"); err != nil {
		return err
	}
	if err := work(); err != nil {
		return errors.Join(err, db.Exec(context.WithoutCancel(ctx), "rollback"))
	}
	return db.Exec(context.WithoutCancel(ctx), "commit")
}

// MemoryLimit is how many bytes the database may hold, to the few digits that DuckDB tells.
func (db *DB) MemoryLimit(ctx context.Context) (uint64, error) {
	text, err := SelectOne[string](ctx, db, "select current_setting('memory_limit')")
	if err != nil {
		return 0, err
	}
	return humanize.ParseBytes(text)
}

// SetMemoryLimit says how many bytes the database may hold. It fails if what it holds now cannot be made to fit.
func (db *DB) SetMemoryLimit(ctx context.Context, bytes uint64) error {
	return db.Exec(ctx, fmt.Sprintf("set memory_limit = '%dB'", bytes))
}

// Name is the database's own among those attached, quoted as an identifier.
func (db *DB) Name(ctx context.Context) (string, error) {
	name, err := SelectOne[string](ctx, db, "select current_database()")
	return Identifier(name), err
}

// ToParquet writes a table, or a query in brackets, to a file. DuckDB declares a column required wherever its statistics
// show no null, so try hides those, and a table's files always have one schema.
func (db *DB) ToParquet(ctx context.Context, table, file string, params ...Params) error {
	return db.Exec(ctx, "copy (select try(columns(*)) from "+table+") to "+Literal(file)+" (format parquet)", params...)
}

// Literal quotes text for the few statements that take no parameter, such as ATTACH.
func Literal(text string) string {
	return "'" + strings.ReplaceAll(text, "'", "''") + "'"
}

var globEscapes = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")

// WithoutGlob keeps DuckDB from reading a path as a pattern, which another project might match.
func WithoutGlob(path string) string { return globEscapes.Replace(path) }

// Identifier quotes the name of a table or column.
func Identifier(name string) string {
	return `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
}
