package store_test

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tracebook/internal/store"
	"tracebook/sql"
)

const (
	schemaQuery = "select concat_ws(' ', table_name, column_name, data_type) from duckdb_columns where not internal " +
		"order by all"
	// rowsQuery makes, for each table, the statement that gives it one row.
	rowsQuery = `
		select table_name as name, format('insert into {} values ({})', table_name, string_agg(case
			when data_type like '%]' then '[]'
			when data_type like 'TIMESTAMP%' or data_type = 'DATE' then '''2026-01-01'''
			else '''1''' end, ', ' order by column_index)) as insert
		from duckdb_columns semi join duckdb_tables using (table_oid)
		where table_name not in ('migrations', 'built_from', 'mastery_scores') -- the next run makes those two again
		group by table_name`
)

// movedTo says where a migration has put the rows of a table that it removed.
var movedTo = map[string]string{
	"corrected_attempts": "attempt_rows", "corrected_answers": "answer_rows", "corrected_ratings": "rating_rows",
}

func TestStoreOfEachVersionOpensWithItsRows(t *testing.T) {
	ctx, migrations := t.Context(), sql.Names("schema")
	want, err := store.Select[string](ctx, open(t), schemaQuery)
	must(t, err)
	for version := 1; version <= len(migrations); version++ {
		t.Run(filepath.Base(migrations[version-1]), func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "store.duckdb")
			db, err := store.Open(ctx, path, 1)
			must(t, err)
			must(t, db.Exec(ctx, "create table migrations (version integer not null)"))
			for i, name := range migrations[:version] {
				must(t, db.Exec(ctx, sql.Text(name)+fmt.Sprintf("\ninsert into migrations values (%d)", i+1)))
			}
			tables, err := store.Select[struct{ Name, Insert string }](ctx, db, rowsQuery)
			must(t, err)
			for _, table := range tables {
				must(t, db.Exec(ctx, table.Insert))
			}
			db.Close()

			db, err = store.Open(ctx, path, 1)
			must(t, err)
			defer db.Close()
			must(t, db.Migrate(ctx))
			if got, err := store.Select[string](ctx, db, schemaQuery); err != nil || !slices.Equal(got, want) ||
				len(tables) == 0 {
				t.Errorf("the columns are %s, %v", strings.Join(got, "; "), err)
			}
			for _, table := range tables {
				name := cmp.Or(movedTo[table.Name], table.Name)
				if rows, err := store.SelectOne[int](ctx, db, "select count(*) from "+name); err != nil || rows == 0 {
					t.Errorf("%s lost its row: %v", table.Name, err)
				}
			}
		})
	}
}
