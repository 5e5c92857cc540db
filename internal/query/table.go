package query

import (
	"bufio"
	"strings"

	"github.com/rivo/uniseg"

	"tracebook/internal/progress"
)

const (
	measuredRows   = 2000 // held back to find the columns' widths; later rows print as they come
	maxColumnWidth = 100  // a longer value is printed whole, and pushes its row out of line
)

// tablePrinter aligns text to the left and numbers to the right.
type tablePrinter struct {
	out       *bufio.Writer
	isNumber  []bool
	widths    []int
	held      [][]string
	isSettled bool
}

func newTablePrinter(out *bufio.Writer, columns []column) *tablePrinter {
	p := &tablePrinter{out: out, widths: make([]int, len(columns))}
	for _, c := range columns {
		p.isNumber = append(p.isNumber, numberType.MatchString(c.Type))
	}
	p.row(header(columns))
	return p
}

func (p *tablePrinter) row(cells []cell) {
	texts := make([]string, len(cells))
	for i, c := range cells {
		if texts[i] = progress.Printable(c.text); c.isNull {
			texts[i] = "NULL"
		}
	}
	if p.isSettled {
		p.writeLine(texts)
	} else if p.held = append(p.held, texts); len(p.held) > measuredRows {
		p.end()
	}
}

// end settles the widths, and writes the rows held until then.
func (p *tablePrinter) end() {
	if p.isSettled {
		return
	}
	rule := make([]string, len(p.widths))
	for i := range p.widths {
		for _, texts := range p.held {
			p.widths[i] = max(p.widths[i], min(uniseg.StringWidth(texts[i]), maxColumnWidth))
		}
		rule[i] = strings.Repeat("-", p.widths[i])
	}
	p.writeLine(p.held[0])
	p.writeLine(rule)
	for _, texts := range p.held[1:] {
		p.writeLine(texts)
	}
	p.held, p.isSettled = nil, true
}

func (p *tablePrinter) writeLine(texts []string) {
	for i, text := range texts {
		padding := strings.Repeat(" ", max(0, p.widths[i]-uniseg.StringWidth(text)))
		if p.isNumber[i] {
			texts[i] = padding + text
		} else {
			texts[i] = text + padding
		}
	}
	p.out.WriteString(strings.TrimRight(strings.Join(texts, "  "), " ") + "\n")
}
