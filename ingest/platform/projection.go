package platform

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/schema"
)

// projection gives one row of Tracebook's columns for each row of a platform's table.
type projection struct {
	file        *format.File
	table       format.Table
	names       []string
	fields      []field
	keep        func(cells []string, line int) bool // nil keeps every row
	hasBadBytes func() bool                         // as against U+FFFD, written well
}

// field makes one of Tracebook's columns from some of the platform's.
type field struct {
	places  []int
	values  []string
	combine func(values []string) string
}

// newProjection lets bad bytes through, and refuses them only in the columns that are used: exports quote what
// students and tutors typed in whatever encoding it came.
func newProjection(f *format.File, table format.Table) *projection {
	p := &projection{file: f, table: table}
	p.hasBadBytes = sync.OnceValue(func() bool { return table.Lenient != nil && table.Each(func([]string, int) {}) != nil })
	if table.Lenient != nil {
		p.table.Rows = table.Lenient
	}
	return p
}

// take fills a column from the first of the names that the table has, if any. convert may be nil.
func (p *projection) take(column string, convert func(string) string, names ...string) {
	if convert == nil {
		convert = func(text string) string { return text }
	}
	p.derive(column, func(values []string) string { return convert(values[0]) }, cell.Find(p.table.Header, names...))
}

// derive fills a column from several places, unless the table has none of them.
func (p *projection) derive(column string, combine func(values []string) string, places ...int) {
	theirs := cell.Map(places, func(at int) string { return cell.At(p.table.Header, at) })
	if theirs = slices.Compact(slices.DeleteFunc(theirs, isEmpty)); len(theirs) == 0 {
		return
	}
	p.file.Uses(column, theirs...)
	p.names = append(p.names, column)
	p.fields = append(p.fields, field{places, make([]string, len(places)), combine})
}

func (f field) of(cells []string) string {
	for i, at := range f.places {
		f.values[i] = cell.At(cells, at)
	}
	return f.combine(f.values)
}

// value is what a row of the platform's table gives for one of Tracebook's columns.
func (p *projection) value(cells []string, column string) string {
	if i := slices.Index(p.names, column); i >= 0 {
		return p.fields[i].of(cells)
	}
	return ""
}

func isEmpty(text string) bool { return text == "" }

func (p *projection) result() format.Table {
	return format.Table{Header: p.names, Rows: func(visit format.Visit) error {
		projected := make([]string, len(p.names))
		return p.table.Rows(func(row format.Row) error {
			if row.Err == nil {
				row.Err = p.fill(projected, row)
			}
			if _, isOfFile := errors.AsType[format.LineError](row.Err); isOfFile {
				return row.Err
			}
			row.Cells = projected
			return visit(row)
		})
	}}
}

func (p *projection) fill(projected []string, row format.Row) error {
	header, first := p.table.Header, p.fields[0].places[0]
	if cell.At(row.Cells, first) == cell.At(header, first) { // exports joined end to end
		if slices.Equal(cell.Map(row.Cells, cell.Fold), cell.Map(header, cell.Fold)) {
			return schema.ErrSkip
		}
		return format.ErrorAt(row.Line, "%w", schema.ErrOtherHeader)
	}
	if cell.IsBlank(row.Cells) {
		return schema.ErrSkip
	}
	for i, field := range p.fields {
		if projected[i] = field.of(row.Cells); strings.Contains(projected[i], "\uFFFD") && p.hasBadBytes() {
			return format.ErrorAt(row.Line, "%w", p.file.NotText(strconv.Quote(p.file.Origins[p.names[i]])))
		}
		if p.names[i] == "correct" && field.places[0] >= len(row.Cells) {
			return fmt.Errorf("the row has only %d of the header's %d fields; it may be cut short",
				len(row.Cells), len(header))
		}
	}
	if p.keep != nil && !p.keep(row.Cells, row.Line) {
		return schema.ErrSkip
	}
	return nil
}

// wholeID undoes what a data frame does to a column of whole numbers that has gaps.
func wholeID(id string) string {
	if digits, found := strings.CutSuffix(id, ".0"); found && strings.Trim(digits, "0123456789") == "" {
		return digits
	}
	return id
}
