package ownsql

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tracebook/internal/store"
)

// inputs are the tables of data/tables, in a database that lasts only while the queries run. They are not published.
type inputs struct {
	file  string
	names []string
}

// writeInputs makes that database in a new folder.
func writeInputs(ctx context.Context, db *store.DB, folder string) (in inputs, err error) {
	files, err := store.Rows[struct {
		TableName, Names, Types string
		HeaderID                int64
	}](ctx, db, "reports/own_sql:input_files")
	if err != nil || len(files) == 0 {
		return in, err
	}
	selects := map[string][]string{}
	for _, file := range files {
		if selects[file.TableName] == nil {
			in.names = append(in.names, file.TableName)
		}
		columns, types := strings.Split(file.Names, ","), strings.Split(file.Types, ",")
		for i, name := range columns {
			columns[i] = fmt.Sprintf("nullif(cells[%d], '')::%s as %s", i+1, types[i], store.Identifier(name))
		}
		selects[file.TableName] = append(selects[file.TableName], fmt.Sprintf(
			"select %s from table_rows where row_id > %d and row_id < %[2]d + (1::bigint << 32)",
			strings.Join(columns, ", "), file.HeaderID))
	}
	in.file = filepath.Join(folder, "inputs.duckdb")
	if err := cmp.Or(os.Mkdir(folder, 0o700), db.AttachDraft(ctx, in.file, "inputs")); err != nil {
		return in, err
	}
	for _, name := range in.names {
		err = cmp.Or(err, db.Exec(ctx,
			"create table inputs."+store.Identifier(name)+" as "+strings.Join(selects[name], " union all by name ")))
	}
	return in, cmp.Or(err, db.Exec(context.WithoutCancel(ctx), "detach inputs"))
}

// lend lets a sandbox read the tables by their names.
func (in inputs) lend(ctx context.Context, db *store.DB) error {
	if len(in.names) == 0 {
		return nil
	}
	statements := "attach " + store.Literal(in.file) + " as inputs (read_only)"
	for _, name := range in.names {
		statements += fmt.Sprintf("; create temp view %s as from inputs.%[1]s", store.Identifier(name))
	}
	return db.Exec(ctx, statements)
}

// seenBy leaves out each table whose name another query has, since that query's result takes its place.
func (in inputs) seenBy(reader *File, files []*File) inputs {
	in.names = slices.DeleteFunc(slices.Clone(in.names), func(name string) bool {
		return slices.ContainsFunc(files, func(f *File) bool { return f != reader && f.Makes(name) })
	})
	return in
}
