package query

import (
	"bufio"
	"fmt"
	"regexp"
	"strings"

	"tracebook/internal/progress"
)

// misread matches text that a spreadsheet would run as a formula, or take for a number and lose digits of.
var misread = regexp.MustCompile(fmt.Sprintf(`^(\s*[=+\-@＝＋－＠]|[\t\r\n]|(0\d+|\d{%d,}|\d+[eE]\d+)$)`, exactDigits+1))

// csvPrinter leaves NULL empty and quotes the empty text, as DuckDB and PostgreSQL do.
type csvPrinter struct {
	out        *bufio.Writer
	isTerminal bool
	isGuarded  []bool // by column: whether it is text on its way to a spreadsheet
}

func newCSVPrinter(out *bufio.Writer, columns []column, isTerminal, isForSpreadsheet bool) *csvPrinter {
	p := &csvPrinter{out: out, isTerminal: isTerminal}
	if isForSpreadsheet {
		out.WriteString("\ufeff") // or Excel takes UTF-8 for the system's code page
	}
	for range columns {
		p.isGuarded = append(p.isGuarded, isForSpreadsheet)
	}
	p.write(header(columns))
	for i, c := range columns {
		p.isGuarded[i] = isForSpreadsheet && c.plainType() == "text"
	}
	return p
}

func (p *csvPrinter) row(cells []cell) error {
	p.write(cells)
	return nil
}

func (p *csvPrinter) write(cells []cell) {
	for i, c := range cells {
		if i > 0 {
			p.out.WriteString(",")
		}
		if p.isTerminal {
			c.text = progress.Printable(c.text)
		}
		if p.isGuarded[i] {
			c.text = guarded(c.text)
		}
		switch {
		case c.isNull:
		case c.text == "" || p.isGuarded[i] || strings.ContainsAny(c.text, ",\"\r\n"):
			p.out.WriteString(`"` + strings.ReplaceAll(c.text, `"`, `""`) + `"`)
		default:
			p.out.WriteString(c.text)
		}
	}
	p.out.WriteString("\n")
}

func (p *csvPrinter) end() error { return nil }

// innerFormula starts a cell of its own where a spreadsheet splits at semicolons, as in much of Europe.
var innerFormula = regexp.MustCompile(`([;\r\n])("*[=+\-@])`)

func guarded(text string) string {
	text = innerFormula.ReplaceAllString(text, "$1'$2")
	if misread.MatchString(text) {
		return "'" + text
	}
	return text
}

func header(columns []column) []cell {
	cells := make([]cell, len(columns))
	for i, c := range columns {
		cells[i].text = c.Name
	}
	return cells
}
