package ingest

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// translation gives one row of Tracebook's columns for each row of a platform's table.
type translation struct {
	source      source
	table       container
	fields      []translatedField
	names       []string
	row         []string
	keep        func(cells []string, line int) bool // nil keeps every row
	hasBadBytes func() bool                         // as against U+FFFD, written well
}

// translatedField makes one of Tracebook's columns from some of the platform's.
type translatedField struct {
	places  []int
	values  []string
	combine func(values []string) string
}

func newTranslation(s source, table container) (*translation, error) {
	t := &translation{source: s, table: table, hasBadBytes: func() bool { return false }}
	// Exports quote what students and tutors typed in whatever encoding it came. Such bytes are
	// let through as U+FFFD, and next refuses them only in the columns that are used.
	if _, isText := table.(*delimited); isText && s.encoding == encoding.Nop {
		t.hasBadBytes = sync.OnceValue(func() bool {
			return s.reopen(func(strict container) error { return visitRows(strict, func([]string, int) {}) }) != nil
		})
		lenient := s
		lenient.encoding = unicode.UTF8
		t.source.reopen = func(use func(container) error) error {
			return lenient.reread(func(s source) error {
				table, err := openDelimited(s)
				if err != nil {
					return err
				}
				return use(table)
			})
		}
		return t, t.source.reopen(func(table container) error { t.table = table; return nil })
	}
	return t, nil
}

// take fills a column from the first of the names that the table has, if any. convert may be nil.
func (t *translation) take(column string, convert func(string) string, names ...string) {
	if convert == nil {
		convert = func(text string) string { return text }
	}
	t.derive(column, func(values []string) string { return convert(values[0]) }, placeOf(t.table.header(), names...))
}

// derive fills a column from several places, unless the table has none of them.
func (t *translation) derive(column string, combine func(values []string) string, places ...int) {
	theirs := each(places, func(at int) string { return textAt(t.table.header(), at) })
	if theirs = slices.Compact(slices.DeleteFunc(theirs, func(name string) bool { return name == "" })); len(theirs) == 0 {
		return
	}
	t.source.uses(column, theirs...)
	t.names, t.row = append(t.names, column), append(t.row, "")
	t.fields = append(t.fields, translatedField{places, make([]string, len(places)), combine})
}

func (f translatedField) of(cells []string) string {
	for i, at := range f.places {
		f.values[i] = textAt(cells, at)
	}
	return f.combine(f.values)
}

// value is what a row of the platform's table gives for one of Tracebook's columns.
func (t *translation) value(cells []string, column string) string {
	if i := slices.Index(t.names, column); i >= 0 {
		return t.fields[i].of(cells)
	}
	return ""
}

func (t *translation) header() []string { return t.names }

func (t *translation) next() ([]string, int, error) {
	cells, line, err := t.table.next()
	if err != nil {
		return nil, line, err
	}
	header, first := t.table.header(), t.fields[0].places[0]
	if textAt(cells, first) == textAt(header, first) { // exports joined end to end
		if slices.EqualFunc(cells, header, func(a, b string) bool { return fold(a) == fold(b) }) {
			return nil, line, errSkip
		}
		return nil, line, lineError{errOtherHeader, line}
	}
	if isBlank(cells) {
		return nil, line, errSkip
	}
	for i, field := range t.fields {
		if t.row[i] = field.of(cells); strings.Contains(t.row[i], string(utf8.RuneError)) && t.hasBadBytes() {
			return nil, line, lineError{fmt.Errorf("%q is not %s text; save the file as UTF-8, or set input.encoding in tracebook.yaml (windows-1252, say)",
				t.source.origins[t.names[i]], t.source.Encoding), line}
		}
		if t.names[i] == "correct" && field.places[0] >= len(cells) {
			return nil, line, badRow(fmt.Sprintf("the row has only %d of the header's %d fields; it may be cut short", len(cells), len(header)))
		}
	}
	if t.keep != nil && !t.keep(cells, line) {
		return nil, line, errSkip
	}
	return t.row, line, nil
}
