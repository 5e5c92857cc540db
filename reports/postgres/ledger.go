package postgres

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"tracebook/sql"
)

const ledgerName = "_tracebook_tables"

// ledger lists the tables that exports made. It knows each by name and by identity, so a table that someone renames,
// or puts in the place of ours, is theirs. A regclass, unlike an oid, survives pg_dump.
var ledger = table{
	Name:    ledgerName,
	Comment: "One row per table that 'tracebook export postgres' made, and may replace or drop.",
	columns: []column{
		{"table_name", "text", "The table's name in this schema."},
		{"relation", "regclass", "The table itself, which tells it from another of that name."},
		{"exported_at", "timestamp with time zone", "When the last export began."},
	},
}

// relation is a table, view, index or sequence that the schema holds.
type relation struct {
	OID           uint32
	Name, Comment string
	Dependents    []string
	CascadesTo    []string // the tables that a foreign key would change if rows were deleted here
	isOurs        bool
	columns       []heldColumn // read only if it is ours
}

type heldColumn struct {
	Number              int
	Name, Type, Comment string
	Dependents          []string
}

// readSchema lists what the schema holds, and finds which of it is ours.
func (e *export) readSchema(ctx context.Context) ([]relation, error) {
	held, err := selectRows[relation](ctx, e.tx, sql.Text("export/postgres:relations"), e.Schema)
	if err != nil {
		return nil, err
	}
	made, err := e.readLedger(ctx, held)
	if err != nil {
		return nil, err
	}
	for i := range held {
		r := &held[i]
		if r.isOurs = slices.Contains(made, entry{r.Name, r.OID}); r.isOurs {
			if r.columns, err = e.readColumns(ctx, r.OID); err != nil {
				return nil, err
			}
		}
	}
	return held, nil
}

type entry struct {
	TableName string
	Relation  uint32
}

// readLedger returns the ledger's entries, and one for itself. A table of its name but of another shape lists nothing.
func (e *export) readLedger(ctx context.Context, held []relation) ([]entry, error) {
	i := slices.IndexFunc(held, func(r relation) bool { return r.Name == ledgerName })
	if i < 0 {
		return nil, nil
	}
	columns, err := e.readColumns(ctx, held[i].OID)
	isSame := func(a heldColumn, b column) bool { return a.Name == b.Name && a.Type == b.Type }
	if err != nil || !slices.EqualFunc(columns, ledger.columns, isSame) {
		return nil, err
	}
	made, err := selectRows[entry](ctx, e.tx, "select table_name, relation::oid from "+e.qualified(ledgerName))
	return append(made, entry{ledgerName, held[i].OID}), err
}

func (e *export) readColumns(ctx context.Context, oid uint32) ([]heldColumn, error) {
	return selectRows[heldColumn](ctx, e.tx, sql.Text("export/postgres:columns"), oid)
}

// writeLedger fills the emptied ledger.
func (e *export) writeLedger(ctx context.Context, names []string) error {
	_, err := e.tx.Exec(ctx, fmt.Sprintf("insert into %s select name, path::regclass, now() "+
		"from unnest($1::text[], $2::text[]) as made (name, path)", e.qualified(ledgerName)),
		names, each(names, e.qualified))
	return err
}

func selectRows[T any](ctx context.Context, tx pgx.Tx, query string, args ...any) ([]T, error) {
	rows, _ := tx.Query(ctx, query, args...) // the rows carry the error
	return pgx.CollectRows(rows, pgx.RowToStructByName[T])
}

func selectValue[T any](ctx context.Context, tx pgx.Tx, query string, args ...any) (value T, err error) {
	err = tx.QueryRow(ctx, query, args...).Scan(&value)
	return value, err
}
