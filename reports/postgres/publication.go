package postgres

import (
	"cmp"
	"context"

	"tracebook/internal/job"
	"tracebook/internal/store"
)

// table is one of the publication's, with the name and types that it takes in PostgreSQL.
type table struct {
	Name, Comment string
	RowCount      int
	source        string // its name in the publication
	columns       []column
}

type column struct{ Name, Type, Comment string }

// types maps DuckDB's to PostgreSQL's, as format_type spells them. Any other is sent as text.
var types = map[string]string{
	"BOOLEAN":                  "boolean",
	"INTEGER":                  "integer",
	"BIGINT":                   "bigint",
	"DOUBLE":                   "double precision",
	"DATE":                     "date",
	"TIMESTAMP":                "timestamp without time zone",
	"TIMESTAMP WITH TIME ZONE": "timestamp with time zone",
}

// readTables lists the publication's tables, and notes each name that has to change.
func readTables(ctx context.Context, db *store.DB, progress job.Progress) ([]table, error) {
	tables, err := store.Rows[table](ctx, db, "export/publication:tables")
	if err != nil {
		return nil, err
	}
	for i, name := range fitNames(each(tables, func(t table) string { return t.Name }), ledgerName) {
		t := &tables[i]
		t.source, t.Name, t.Comment = t.Name, name, withoutNUL(t.Comment)
		if t.Name != t.source {
			progress.Note("the table %q is exported as %q", t.source, t.Name)
		}
		t.columns, err = store.Rows[column](ctx, db, "export/publication:columns", store.Params{"table": t.source})
		if err != nil {
			return nil, err
		}
		for j, name := range fitNames(t.columnNames(), systemColumns...) {
			c := t.columns[j]
			if name != c.Name {
				progress.Note("the column %q of %q is exported as %q", c.Name, t.source, name)
			}
			t.columns[j] = column{name, cmp.Or(types[c.Type], "text"), withoutNUL(c.Comment)}
		}
	}
	return tables, nil
}

func (t table) columnNames() []string {
	return each(t.columns, func(c column) string { return c.Name })
}

func (c column) definition() string { return identifier(c.Name) + " " + c.Type }

func each[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
