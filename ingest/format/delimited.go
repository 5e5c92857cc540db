package format

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"tracebook/ingest/cell"
	"tracebook/ingest/schema"
)

const (
	separators     = ",\t;|"
	maxTitleLines  = 50     // above the header
	maxQuotedLines = 10_000 // in one row
	maxColumns     = 20_000
)

var errOpenQuote = errors.New(`a quotation mark opens a field and none closes it; write a mark inside a field twice ("")`)

// delimited reads CSV and TSV. Unlike encoding/csv, it loses only one line to a stray quote.
type delimited struct {
	lines     *Lines
	separator byte
	cells     []string
	further   []string // the lines of the current row after its first
	fault     error    // of the current row
	hasProse  bool     // the lines after an open quotation are likelier to be its text than rows
	isAtEnd   bool     // a quotation ran to the end of the file

	isUnquoted   bool // as File.IsUnquoted
	hasLongTexts bool // whose lines may have a row's number of separators by chance
}

// Delimited reads CSV or TSV. It takes as header and separator the line and the mark that fit the folder best.
func Delimited(f *File) (t Table, err error) {
	d, best, headerAt, headerEnd, separator := &delimited{lines: f.Lines()}, -1, 0, 0, separators[0]
	searches := make([]headerSearch, len(separators))
	err = d.lines.each(func(line string) error {
		for i := range separators {
			d.separator = separators[i]
			if strings.Trim(line, separators+` "`) == "" {
				break
			}
			if err := d.split(line); err != nil {
				return err
			}
			if d.lines.unread(d.further); d.fault != nil {
				continue
			}
			at := d.lines.Number
			fit := searches[i].fit(d.cells, f.Fit(d.cells))
			if fit > best || fit == best && headerAt == at && len(d.cells) > len(t.Header) {
				best, headerAt, headerEnd, separator = fit, at, at+len(d.further), d.separator
				t.Header = slices.Clone(d.cells)
			}
		}
		if best < 0 && d.lines.Number > maxTitleLines {
			return fmt.Errorf("there is no header in the first %d lines", maxTitleLines)
		}
		return stopIf(best >= 3 || d.lines.Number > maxTitleLines) // no title fits so well
	})
	if err != nil && !errors.Is(err, errFound) {
		return Table{}, err
	}
	rowsIn := func(charset encoding.Encoding) func(Visit) error {
		return func(visit Visit) error {
			d := &delimited{lines: f.linesIn(charset), separator: separator, hasProse: f.Folder == schema.Answers}
			d.isUnquoted, d.hasLongTexts = f.IsUnquoted && separator == '\t', d.hasProse || f.Folder == schema.Named("script")
			return d.rows(headerEnd, len(t.Header), visit)
		}
	}
	if t.Rows = rowsIn(f.Charset); f.Charset == encoding.Nop {
		t.Lenient = rowsIn(unicode.UTF8)
	}
	if headerAt > 1 {
		t.Titles = func(visit Visit) error {
			err := (&delimited{lines: f.Lines(), separator: separator}).rows(0, len(t.Header), func(row Row) error {
				if row.Line >= headerAt {
					return errFound
				}
				return visit(row)
			})
			if errors.Is(err, errFound) {
				return nil
			}
			return err
		}
	}
	return t, nil
}

func (d *delimited) rows(headerEnd, width int, visit Visit) error {
	return d.lines.each(func(line string) error {
		number := d.lines.Number
		if number <= headerEnd {
			return nil
		}
		if err := d.split(line); err != nil {
			return err
		}
		if d.fault == nil && len(d.cells) > width && !cell.IsBlank(d.cells[width:]) {
			d.fault = fmt.Errorf("the row has %d fields and the header %d; put a field that holds %q in quotation marks",
				len(d.cells), width, d.separator)
		}
		if d.fault == nil && len(d.further) > 0 && d.hasSwallowedRows(line, width) {
			d.fault = errOpenQuote
		}
		if d.isAtEnd && d.hasProse && len(d.further) > 0 {
			d.fault = fmt.Errorf("the file ends inside a quotation that opens here, so the next %d line(s) were not loaded "+
				"either; it may be cut short, or a quotation mark may be stray", len(d.further))
		} else if d.fault != nil {
			d.lines.unread(d.further)
		}
		return visit(Row{d.cells, number, d.fault})
	})
}

// hasSwallowedRows reports whether each line of a quotation is a whole row by itself, as when one typed quotation mark
// is closed by another some rows below.
func (d *delimited) hasSwallowedRows(first string, width int) bool {
	own := strings.Split(first, string(d.separator))
	return width > 2 && len(own) >= width && !slices.ContainsFunc(d.further, func(line string) bool {
		cells, sharesCell := strings.Split(line, string(d.separator)), false
		for i := range min(len(cells), width) {
			sharesCell = sharesCell || cells[i] == own[i] && own[i] != ""
		}
		return line != "" && (len(cells) != width || d.hasLongTexts && !sharesCell)
	})
}

// withoutQuotes undoes the quoting of a whole field, which a spreadsheet adds when it saves an unquoted file.
func withoutQuotes(field string) string {
	text := strings.Trim(field, " ")
	if len(text) < 2 || text[0] != '"' || text[len(text)-1] != '"' {
		return field
	}
	if text = text[1 : len(text)-1]; strings.Contains(strings.ReplaceAll(text, `""`, ""), `"`) {
		return field
	}
	return strings.ReplaceAll(text, `""`, `"`)
}

// split fills d.cells from a row's first line and those that a quoted field runs on to.
func (d *delimited) split(line string) error {
	d.cells, d.further, d.fault = d.cells[:0], d.further[:0], nil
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
	if d.isUnquoted {
		d.cells = cell.Map(strings.SplitN(line, "\t", maxColumns), withoutQuotes)
		return nil
	}
	for len(d.cells) < maxColumns {
		field, rest, isQuoted := "", "", false
		if start := strings.TrimLeft(line, " "); start != "" && start[0] == '"' {
			var err error
			if field, rest, isQuoted, err = d.unquote(start[1:]); errors.Is(err, errOpenQuote) {
				d.fault = err
				return nil
			} else if err != nil {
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
	d.fault = fmt.Errorf("the row has over %d fields", maxColumns)
	return nil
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
		if text.Len() > MaxRowBytes || len(d.further) >= maxQuotedLines {
			return "", "", false, errOpenQuote
		}
		if line, err = d.lines.Next(); errors.Is(err, io.EOF) {
			d.isAtEnd = true
			return "", "", false, errOpenQuote
		} else if err != nil {
			return "", "", false, err
		}
		d.further = append(d.further, line)
		text.WriteByte('\n')
	}
}
