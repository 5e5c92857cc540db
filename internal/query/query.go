// Package query runs a person's SELECT and prints the result as it arrives.
package query

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"tracebook/internal/progress"
	"tracebook/internal/store"
)

// Formats names the ways to print a result.
var Formats = []string{"table", "csv", "json", "parquet", "xlsx"}

// SpreadsheetCSV is one more format: CSV in which a spreadsheet finds no formula.
const SpreadsheetCSV = "spreadsheet csv"

// source hands the person's SQL to DuckDB as a value. query() accepts one SELECT and nothing
// else, which shuts out the statements that could write, and it numbers repeated column names.
const source = " from query($sql)"

var (
	numberType = regexp.MustCompile(`^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\([\d, ]+\))$`)
	nestedType = regexp.MustCompile(`^(JSON|VARIANT|STRUCT|TUPLE|MAP|UNION)|\]$`)
)

type column struct{ Name, Type string }

type cell struct {
	text   string
	isNull bool
}

// result is what a SELECT gives.
type result struct {
	columns []column
	// eachRow visits the rows as they arrive. The cells are valid only during the call.
	eachRow func(visit func([]cell) error) error
}

func (r result) header() (cells []cell) {
	for _, c := range r.columns {
		cells = append(cells, cell{text: c.Name})
	}
	return cells
}

// Confine attaches a snapshot, read-only, to an empty database, and shuts off every other file
// but those of the spill folder. It locks the settings, since a SELECT can turn on log and profile files.
func Confine(ctx context.Context, db *store.DB, snapshot, spill string) error {
	snapshot, err := filepath.Abs(snapshot)
	if err != nil {
		return err
	}
	return db.Exec(ctx, `
		attach `+store.Literal(snapshot)+` as tracebook (read_only);
		use tracebook;
		set temp_directory = `+store.Literal(spill)+`;
		set enable_external_access = false;
		set lock_configuration = true`)
}

func describe(ctx context.Context, db *store.DB, statement string) ([]column, error) {
	const columns = "select column_name as name, column_type as type from (describe select *" + source + ")"
	return store.Select[column](ctx, db, columns, store.Params{"sql": statement})
}

// Print runs one SELECT and writes its rows in a format.
func Print(ctx context.Context, db *store.DB, statement, format string, to io.Writer) error {
	if format == "parquet" {
		return withoutWrapper(printParquet(ctx, db, statement, to))
	}
	return withoutWrapper(printRows(ctx, db, statement, format, to, progress.TerminalWidth(to)))
}

func printRows(ctx context.Context, db *store.DB, statement, format string, to io.Writer, terminalWidth int) error {
	columns, err := describe(ctx, db, statement)
	if err != nil {
		return err
	}
	// DuckDB spells each value, so every type prints, and floats read back exactly.
	texts := make([]string, len(columns))
	for i, c := range columns {
		texts[i] = fmt.Sprintf("#%d::text", i+1)
		if format == "json" && nestedType.MatchString(c.Type) {
			texts[i] = fmt.Sprintf("to_json(#%d)::text", i+1)
		}
	}

	out, cells := bufio.NewWriter(to), make([]cell, len(columns))
	r := result{columns, func(visit func([]cell) error) error {
		return db.Stream(ctx, "select "+strings.Join(texts, ", ")+source, func(batch arrow.RecordBatch) error {
			for row := range int(batch.NumRows()) {
				for i, values := range batch.Columns() {
					cells[i] = cell{values.(*array.String).Value(row), values.IsNull(row)}
				}
				if err := visit(cells); err != nil {
					return err
				}
			}
			return out.Flush()
		}, store.Params{"sql": statement})
	}}
	switch format {
	case "csv", SpreadsheetCSV:
		err = r.printCSV(out, terminalWidth > 0, format == SpreadsheetCSV)
	case "xlsx":
		err = r.printXLSX(out)
	case "json":
		err = r.printJSON(out)
	default:
		err = r.printTable(out, terminalWidth)
	}
	if err != nil {
		return err
	}
	return out.Flush()
}

// withoutWrapper drops the excerpt from DuckDB's message where it quotes SQL that the person did not write.
func withoutWrapper(err error) error {
	if message, _, ok := strings.Cut(fmt.Sprint(err), "\n\nLINE "); ok {
		return errors.New(message)
	}
	return err
}
