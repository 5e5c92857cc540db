package ingest

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

func (l *loader) layout(header []string) *layout {
	return newLayout(l.folder, header, l.options.Columns[l.folder.name])
}

// reader turns the rows of one file into cells.
type reader struct {
	*layout
	calendar calendar
	rule     func([]cell) error
	row      []cell
}

// read stages a file's rows and counts them. An error sets the file aside.
func (l *loader) read(d *delivery, c container) error {
	if c.header() == nil {
		return nil
	}
	r := reader{layout: l.layout(c.header()), row: make([]cell, len(l.folder.columns)), rule: func([]cell) error { return nil }}
	if err := r.check(); err != nil {
		return err
	}
	if l.folder.newRule != nil {
		r.rule = l.folder.newRule(r.layout)
	}
	r.calendar = calendar{zone: l.options.zone, order: l.options.DateOrder, findOrder: func() string { return l.findDateOrder(d, r.layout) }}

	for l.staging.err == nil {
		cells, line, err := c.next()
		if err == nil {
			err = r.parse(cells)
		} else if _, isBad := errors.AsType[badRow](err); errors.Is(err, io.EOF) {
			break
		} else if !isBad {
			return err
		}
		d.rowsRead++
		rowID := int64(d.ID)<<32 | int64(line)
		switch {
		case err == nil && d.isCopy:
			d.rowsDuplicate++
		case err == nil:
			l.staging.add(rowID, r.row)
			r.addSubgroups(l.staging, rowID, cells)
		case errors.Is(err, errAmbiguousDate):
			return lineError{err, line}
		case errors.Is(err, errSkip), r.repeatsHeader(cells):
			d.rowsSkipped++
		default:
			d.rowsRejected++
			l.staging.reject(rowID, err.Error())
		}
	}
	if r.calendar.hasUsedZone {
		d.Timezone = l.options.zone.String()
	}
	return nil
}

func (r *reader) parse(cells []string) error {
	if isBlank(cells) {
		return errSkip
	}
	for i := range r.folder.columns {
		column, value := &r.folder.columns[i], &r.row[i]
		text := r.text(cells, i)
		if text == "" || column.kind != identifier && column.kind != prose && isMissing(text) {
			if column.isRequired {
				return r.unexpected(i, text, "a value")
			}
			*value = cell{}
			continue
		}
		*value = cell{text: text, isSet: true}
		var err error
		switch column.kind {
		case identifier, label:
			if n := strings.Count(text, "\n"); n > 0 {
				return fmt.Errorf("%q runs over %d lines, none of which was loaded; look for stray quotation marks", column.name, n+1)
			}
		case number:
			if value.number, value.isSet = parseNumber(text); !value.isSet {
				return r.unexpected(i, text, "a number such as 1234 or 2.5")
			}
		case outcome:
			if value.number, value.isSet = parseOutcome(text); !value.isSet {
				return r.unexpected(i, text, "1/0, true/false or yes/no")
			}
		case moment:
			if *value, err = r.calendar.parse(text); errors.Is(err, errNoMoment) {
				return r.unexpected(i, text, "a time such as 2026-03-14 09:30:00")
			} else if err != nil {
				return err
			}
		}
	}
	return r.rule(r.row)
}

// text is what a row holds for one of the folder's columns. Rows may stop short of the header.
func (l *layout) text(cells []string, column int) string {
	source := l.sources[column]
	if source < 0 || source >= len(cells) {
		return ""
	}
	if l.clock >= 0 && l.clock < len(cells) && l.folder.columns[column].kind == moment && strings.Contains(cells[l.clock], ":") {
		return tidy(cells[source] + " " + cells[l.clock])
	}
	return tidy(cells[source])
}

// repeatsHeader finds the seam of exports that were joined end to end.
func (l *layout) repeatsHeader(cells []string) bool {
	return slices.EqualFunc(cells, l.header, func(a, b string) bool { return fold(a) == fold(b) })
}

// addSubgroups stages the row again for each further column, whose name and value go last.
func (r *reader) addSubgroups(s *staging, rowID int64, cells []string) {
	if !r.folder.hasSubgroups {
		return
	}
	for i, text := range cells[:min(len(cells), len(r.header))] {
		name, value := strings.ToLower(strings.Join(strings.Fields(tidy(r.header[i])), "_")), tidy(text)
		if name != "" && value != "" && !slices.Contains(r.sources, i) {
			copy(r.row[len(r.row)-2:], []cell{{text: name, isSet: true}, {text: value, isSet: true}})
			s.add(rowID, r.row)
		}
	}
}

// findDateOrder reads the file anew as far as the first date that settles day against month.
func (l *loader) findDateOrder(d *delivery, layout *layout) (order string) {
	// Whatever is wrong with the file, the main reading reports.
	_ = l.open(d, func(c container) error {
		for order == "" {
			cells, _, err := c.next()
			if err == nil {
				order = orderShown(layout.text(cells, l.folder.index("answered_at")))
			} else if _, isBad := errors.AsType[badRow](err); !isBad {
				return err
			}
		}
		return nil
	})
	return order
}
