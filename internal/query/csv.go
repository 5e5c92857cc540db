package query

import (
	"bufio"
	"strings"

	"tracebook/internal/progress"
)

// csvPrinter leaves NULL empty and quotes the empty text, as DuckDB and PostgreSQL do.
type csvPrinter struct {
	out        *bufio.Writer
	isTerminal bool
}

func newCSVPrinter(out *bufio.Writer, columns []column, isTerminal bool) *csvPrinter {
	p := &csvPrinter{out, isTerminal}
	p.row(header(columns))
	return p
}

func (p *csvPrinter) row(cells []cell) {
	for i, c := range cells {
		if i > 0 {
			p.out.WriteString(",")
		}
		if p.isTerminal {
			c.text = progress.Printable(c.text)
		}
		switch {
		case c.isNull:
		case c.text == "" || strings.ContainsAny(c.text, ",\"\r\n"):
			p.out.WriteString(`"` + strings.ReplaceAll(c.text, `"`, `""`) + `"`)
		default:
			p.out.WriteString(c.text)
		}
	}
	p.out.WriteString("\n")
}

func (p *csvPrinter) end() {}

func header(columns []column) []cell {
	cells := make([]cell, len(columns))
	for i, c := range columns {
		cells[i].text = c.Name
	}
	return cells
}
