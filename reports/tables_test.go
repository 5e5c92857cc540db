package reports_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tracebook/internal/config"
	"tracebook/internal/job/jobtest"
	"tracebook/internal/store"
	"tracebook/pipeline"
	"tracebook/sql"
)

var updateTables = flag.Bool("update", false, "write docs/reference/tables.md anew")

// plainTypes gives each DuckDB type that may be published its Parquet type.
var plainTypes = map[string]string{
	"VARCHAR":                  "BYTE_ARRAY UTF8",
	"BOOLEAN":                  "BOOLEAN",
	"INTEGER":                  "INT32 INT_32",
	"BIGINT":                   "INT64 INT_64",
	"DOUBLE":                   "DOUBLE",
	"DATE":                     "INT32 DATE",
	"TIMESTAMP WITH TIME ZONE": "INT64 TIMESTAMP_MICROS UTC",
}

type publishedColumn struct{ Table, TableComment, Name, Type, ParquetType, Comment string }

// publishedColumns runs a project with the files under data/, and lists what it publishes.
func publishedColumns(t *testing.T, files map[string]string) []publishedColumn {
	root := t.TempDir()
	for name, content := range files {
		file := filepath.Join(root, config.DataDir, name)
		jobtest.Must(t, errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(content), 0o600)))
	}
	_, err := pipeline.Run(t.Context(), root, jobtest.Settings(), pipeline.Nightly(pipeline.Options{}), jobtest.Silent{})
	jobtest.Must(t, err)
	db, err := store.Open(t.Context(), "", 1)
	jobtest.Must(t, err)
	defer db.Close()
	current := filepath.Join(root, config.CurrentLink)
	jobtest.Must(t, db.Exec(t.Context(), "attach "+store.Literal(filepath.Join(current, config.SnapshotFile))+
		" (read_only)"))
	columns, err := store.Select[publishedColumn](t.Context(), db, `
		select c.table_name as "table", t.comment as table_comment, c.column_name as name, c.data_type as type,
			c.comment, concat_ws(' ', p.type, p.converted_type,
				if(p.logical_type like 'Timestamp%isAdjustedToUTC=1%', 'UTC', null)) as parquet_type
		from duckdb_columns() as c
		join duckdb_tables() as t using (table_oid)
		left join parquet_schema($files) as p
			on parse_filename(p.file_name, true) = c.table_name and p.name = c.column_name and p.type is not null
		order by c.table_name, c.column_index`, store.Params{"files": filepath.Join(current, config.ParquetDir, "*.parquet")})
	jobtest.Must(t, err)
	return columns
}

func TestParquetTypesArePlainAndStable(t *testing.T) {
	empty, filled := publishedColumns(t, nil), publishedColumns(t, oddButLegal)
	tables := map[string]bool{}
	for _, c := range filled {
		tables[c.Table] = true
		if plain, ok := plainTypes[c.Type]; !ok || c.ParquetType != plain {
			t.Errorf("%s.%s is %s, and %q in Parquet; cast it to a plain type", c.Table, c.Name, c.Type, c.ParquetType)
		}
	}
	if len(tables) != len(sql.Names("marts")) {
		t.Errorf("%d tables were published from %d marts", len(tables), len(sql.Names("marts")))
	}
	if !slices.Equal(empty, filled) {
		t.Error("an empty project's columns differ from those of one with data")
	}
}

const tablesOpening = `# Published tables

<!-- Made from the opening comments of sql/marts by: ` + updateCommand + ` -->

Every publication has these tables, which you can read with [any client](clients.md). A table that lacks its
inputs is empty, with the same columns and types. The DuckDB file holds the full definition of each table and column:

~~~sql
select comment from duckdb_tables where table_name = 'mastery'
~~~

~~~sql
select column_name, data_type, comment from duckdb_columns where table_name = 'mastery'
~~~
`

const updateCommand = "go test ./reports -run TestTablesDoc -update"

func TestTablesDocIsCurrent(t *testing.T) {
	want, table := tablesOpening, ""
	for _, c := range publishedColumns(t, nil) {
		if c.Table == table {
			want += ", "
		} else {
			table = c.Table
			firstSentence, _, _ := strings.Cut(c.TableComment+" ", ". ")
			want += fmt.Sprintf("\n- **`%s`**. %s.\n  Columns: ", table, firstSentence)
		}
		want += "`" + c.Name + "`"
	}
	want += "\n"
	const path = "../docs/reference/tables.md"
	if *updateTables {
		jobtest.Must(t, os.WriteFile(path, []byte(want), 0o644))
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("docs/reference/tables.md is out of date; run: %s", updateCommand)
	}
}
