package ingest

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

const (
	separators     = ",\t;|"
	maxTitleLines  = 50     // above the header
	maxQuotedLines = 10_000 // in one row
	maxColumns     = 20_000
)

const errOpenQuote = badRow(`a quotation mark opens a field and none closes it; write a mark inside a field twice ("")`)

// delimited reads CSV and TSV. Unlike encoding/csv, it loses only one line to a stray quote.
type delimited struct {
	lines     *lines
	separator byte
	names     []string
	cells     []string
	further   []string // the lines of the current row after its first
}

// openDelimited takes as header and separator the line and the mark that fit the folder best.
func openDelimited(s source) (container, error) {
	d := &delimited{lines: newLines(s)}
	var top []string
	best, headerAt, wrapped, separator := -1, 0, 0, separators[0]
	for len(top) <= maxTitleLines && best < 3 { // no title fits so well
		line, err := d.lines.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		top = append(top, line)
		for _, d.separator = range []byte(separators) {
			if strings.Trim(line, separators+` "`) == "" {
				continue
			}
			err := d.split(line)
			d.lines.unread(d.further)
			if isOfRow(err) {
				continue
			} else if err != nil {
				return nil, err
			}
			if fit := s.fit(d.cells); fit > best || fit == best && headerAt == len(top) && len(d.cells) > len(d.names) {
				best, headerAt, wrapped, separator, d.names = fit, len(top), len(d.further), d.separator, slices.Clone(d.cells)
			}
		}
	}
	if best < 0 && len(top) > maxTitleLines {
		return nil, fmt.Errorf("there is no header in the first %d lines", maxTitleLines)
	}
	d.separator = separator
	d.lines.unread(top[headerAt:])
	for range wrapped { // the header's further lines
		if _, err := d.lines.next(); err != nil {
			return nil, err
		}
	}
	return d, nil
}

func (d *delimited) header() []string { return d.names }

func (d *delimited) next() ([]string, int, error) {
	line, err := d.lines.next()
	number := d.lines.number
	if err != nil {
		return nil, number, err
	}
	err = d.split(line)
	if err == nil && len(d.cells) > len(d.names) && !isBlank(d.cells[len(d.names):]) {
		err = badRow(fmt.Sprintf("the row has %d fields and the header %d; put a field that holds %q in quotation marks",
			len(d.cells), len(d.names), d.separator))
	}
	if err != nil {
		d.lines.unread(d.further)
	}
	return d.cells, number, err
}

// split fills d.cells from a row's first line and those that a quoted field runs on to.
func (d *delimited) split(line string) error {
	d.cells, d.further = d.cells[:0], d.further[:0]
	if len(line) < maxColumns && strings.IndexByte(line, '"') < 0 { // as in most large logs
		cells, start := d.cells, 0
		for i := range len(line) {
			if line[i] == d.separator {
				cells, start = append(cells, line[start:i]), i+1
			}
		}
		d.cells = append(cells, line[start:])
		return nil
	}
	for len(d.cells) < maxColumns {
		field, rest, isQuoted := "", "", false
		if start := strings.TrimLeft(line, " "); start != "" && start[0] == '"' {
			var err error
			if field, rest, isQuoted, err = d.unquote(start[1:]); err != nil {
				return err
			}
		}
		if !isQuoted {
			end := 0
			for end < len(line) && line[end] != d.separator {
				end++
			}
			field, rest = line[:end], line[end:]
		}
		d.cells = append(d.cells, field)
		if rest == "" {
			return nil
		}
		line = rest[1:]
	}
	return badRow(fmt.Sprintf("the row has over %d fields", maxColumns))
}

// unquote reads from after an opening quote; rest begins with the separator or is empty. A field
// such as `"Hi" she said` merely begins with a quotation, and is not quoted.
func (d *delimited) unquote(line string) (field, rest string, isQuoted bool, err error) {
	var text strings.Builder
	for linesBefore := len(d.further); ; {
		before, after, found := strings.Cut(line, `"`)
		if found && !strings.HasPrefix(after, `"`) {
			if rest = strings.TrimLeft(after, " "); rest == "" || rest[0] == d.separator {
				return text.String() + before, rest, true, nil
			}
			if len(d.further) > linesBefore {
				return "", "", false, errOpenQuote
			}
			return "", "", false, nil
		}
		text.WriteString(before)
		if found {
			text.WriteByte('"')
			line = after[1:]
			continue
		}
		if text.Len() > maxRowBytes || len(d.further) >= maxQuotedLines {
			return "", "", false, errOpenQuote
		}
		if line, err = d.lines.next(); errors.Is(err, io.EOF) {
			return "", "", false, errOpenQuote
		} else if err != nil {
			return "", "", false, err
		}
		d.further = append(d.further, line)
		text.WriteByte('\n')
	}
}

func isBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(text string) bool { return strings.TrimSpace(text) != "" })
}
