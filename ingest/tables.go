package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/merge"
	"tracebook/ingest/schema"
	"tracebook/internal/job"
	"tracebook/internal/store"
	"tracebook/sql"
)

// tableName is that of a file in data/tables, or of the subfolder that holds it.
func tableName(f *format.File) (string, error) {
	name, _, isInFolder := strings.Cut(f.Name, "/")
	if !isInFolder {
		name, _ = splitExtension(name)
	}
	name = schema.SnakeCase(name)
	for _, mart := range sql.Marts() {
		if mart.Name == name {
			return "", fmt.Errorf("a built-in table is named %s too; rename the file", name)
		}
	}
	if name == "" {
		return "", errors.New("its name has no letter or digit to name a table by; rename the file")
	}
	return name, nil
}

// readTable stages a file of data/tables: its header as row 0, and then its rows as they are.
func (l *loader) readTable(in *input, f *format.File, table format.Table, w rowWriter) error {
	name, err := tableName(f)
	if err != nil {
		return err
	}
	layout := f.Layout(table.Header)
	student := layout.Place("student_id")
	isData := func(cells []string) bool {
		return !cell.IsFiller(cells) && !slices.Equal(cells, table.Header) && !cell.IsTotal(cell.At(cells, student))
	}
	columns, err := l.typeColumns(table, layout, isData)
	if err != nil {
		return err
	}
	in.Columns = describeTable(name, columns, table.Header, layout)
	add := func(number int, cellOf func(*tableColumn) string, types ...string) {
		w.Add(merge.RowID(in.DeliveryID, number), []cell.Value{
			{}, {Text: name, IsSet: true},
			{Text: strings.Join(cell.Map(columns, cellOf), schema.CellSeparator), IsSet: true},
			{Text: strings.Join(types, schema.CellSeparator), IsSet: types != nil},
		})
	}
	add(0, func(c *tableColumn) string { return c.name }, cell.Map(columns, (*tableColumn).sqlType)...)

	isForgotten, number := layout.NamesStudent(func(id string) bool { return l.IsForgotten(id, "") }), 0
	return table.Rows(func(row format.Row) error {
		in.RowsRead++
		number = max(number+1, row.Line)
		if row.Err == nil && (!isData(row.Cells) || l.HasForgotten() && isForgotten(row.Cells)) {
			row.Err = schema.ErrSkip
		}
		switch {
		case errors.Is(row.Err, schema.ErrSkip):
			in.RowsSkipped++
		case row.Err != nil:
			in.RowsRejected++
			w.Reject(merge.RowID(in.DeliveryID, number), row.Err.Error())
			if number != row.Line {
				w.Displace(merge.RowID(in.DeliveryID, number), row.Line)
			}
		default:
			add(number, func(c *tableColumn) string { return c.spell(row.Cells) })
		}
		return w.Failure()
	})
}

func describeTable(name string, columns []*tableColumn, header []string, layout *schema.Layout) string {
	lines := []string{"table\t" + name}
	if at := layout.Place("student_id"); at >= 0 {
		lines = append(lines, "student_id\t"+schema.SnakeCase(header[at]))
	}
	typed := cell.Map(columns, func(c *tableColumn) string { return c.name + " " + c.sqlType() })
	lines = append(lines, "columns\t"+strings.Join(typed, ", "))
	for _, c := range columns {
		if c.doubt != "" && c.sqlType() == "text" {
			lines = append(lines, "left as text\t"+c.name+", since "+c.doubt)
		}
	}
	secret := slices.DeleteFunc(slices.Clone(header), func(name string) bool { return !schema.IsCredential(name) })
	if len(secret) > 0 {
		lines = append(lines, "not stored\t"+strings.Join(cell.Map(secret, schema.SnakeCase), ", "))
	}
	return strings.Join(lines, "\n")
}

// EraseFromTables deletes the rows of data/tables that name a student.
func EraseFromTables(ctx context.Context, j *job.Job, student string) error {
	rows, err := store.Rows[struct {
		RowID         int64
		Header, Cells string
	}](ctx, j.DB, "staging/tables:holding", store.Params{"student": student})
	for _, row := range rows {
		layout := schema.Tables.Match(strings.Split(row.Header, schema.CellSeparator), j.Settings.Input.Columns["tables"])
		namesThem := layout.NamesStudent(func(id string) bool { return id == student })
		if namesThem(strings.Split(row.Cells, schema.CellSeparator)) {
			err = cmp.Or(err, j.DB.Run(ctx, "staging/tables:erase", store.Params{"row_id": row.RowID}))
		}
	}
	return err
}
