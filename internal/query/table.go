package query

import (
	"bufio"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"tracebook/internal/progress"
)

const (
	measuredRows   = 2000 // held back to find the columns' widths; later rows print as they come
	maxColumnWidth = 100  // in a pipe, a longer value is printed whole, and pushes its row out of line
	terminalRows   = 1000
	minWrapWidth   = 24
	gap            = "  "
)

// errEnough ends a result early, and is no failure.
var errEnough = errors.New("enough rows")

// tablePrinter aligns text to the left and numbers to the right. On a terminal it wraps long text
// to fit, or else gives each value a line of its own.
type tablePrinter struct {
	out              *bufio.Writer
	terminalWidth    int // 0 if there is no terminal
	isNumber         []bool
	widths           []int
	held             [][]string
	isSettled, isCut bool
}

func newTablePrinter(out *bufio.Writer, columns []column, terminalWidth int) *tablePrinter {
	p := &tablePrinter{out: out, terminalWidth: terminalWidth, widths: make([]int, len(columns))}
	for _, c := range columns {
		p.isNumber = append(p.isNumber, numberType.MatchString(c.Type))
	}
	p.held = [][]string{printable(header(columns))}
	return p
}

func printable(cells []cell) []string {
	texts := make([]string, len(cells))
	for i, c := range cells {
		if texts[i] = progress.Printable(c.text); c.isNull {
			texts[i] = "NULL"
		}
	}
	return texts
}

func (p *tablePrinter) row(cells []cell) error {
	if p.isCut = p.terminalWidth > 0 && len(p.held) > terminalRows; p.isCut {
		return errEnough
	}
	if p.isSettled {
		p.writeRow(printable(cells))
	} else if p.held = append(p.held, printable(cells)); len(p.held) > measuredRows {
		return p.end()
	}
	return nil
}

// end settles the widths, and writes the rows held until then.
func (p *tablePrinter) end() error {
	if p.isSettled {
		return nil
	}
	for _, texts := range p.held {
		for i, text := range texts {
			p.widths[i] = max(p.widths[i], min(uniseg.StringWidth(text), max(maxColumnWidth, p.terminalWidth)))
		}
	}
	if p.terminalWidth == 0 || p.narrow() {
		p.writeGrid()
	} else {
		p.writeRecords()
	}
	if p.isCut {
		fmt.Fprintf(p.out, "\nThese are the first %d rows. For all, pipe to less -S or use --output.\n", terminalRows)
	}
	p.held, p.isSettled = nil, true
	return nil
}

// narrow takes from the widest columns, and tells whether the table then fits the terminal.
func (p *tablePrinter) narrow() bool {
	total := len(gap) * (len(p.widths) - 1)
	for _, width := range p.widths {
		total += width
	}
	for ; total > p.terminalWidth; total-- {
		widest := slices.Index(p.widths, slices.Max(p.widths))
		if p.widths[widest] <= minWrapWidth {
			return false
		}
		p.widths[widest]--
	}
	return true
}

func (p *tablePrinter) writeGrid() {
	rule := make([]string, len(p.widths))
	for i, width := range p.widths {
		rule[i] = strings.Repeat("-", width)
	}
	for _, texts := range slices.Insert(p.held, 1, rule) {
		p.writeRow(texts)
	}
}

func (p *tablePrinter) writeRecords() {
	names, nameWidth := p.held[0], 0
	for _, name := range names {
		nameWidth = max(nameWidth, min(uniseg.StringWidth(name), p.terminalWidth/2))
	}
	p.widths, p.isNumber = []int{nameWidth, p.terminalWidth - nameWidth - len(gap)}, []bool{false, false}
	if len(p.held) == 1 {
		p.out.WriteString("No rows.\n")
	}
	for number, texts := range p.held[1:] {
		fmt.Fprintf(p.out, "--- row %d ---\n", number+1)
		for i, text := range texts {
			p.writeRow([]string{names[i], text})
		}
	}
}

// writeRow uses up texts, on as many lines as they need.
func (p *tablePrinter) writeRow(texts []string) {
	line := make([]string, len(texts))
	for {
		for i, text := range texts {
			if texts[i] = ""; p.terminalWidth > 0 {
				text, texts[i] = firstLine(text, p.widths[i])
			}
			padding := strings.Repeat(" ", max(0, p.widths[i]-uniseg.StringWidth(text)))
			if line[i] = text + padding; p.isNumber[i] {
				line[i] = padding + text
			}
		}
		p.out.WriteString(strings.TrimRight(strings.Join(line, gap), " ") + "\n")
		if slices.Max(texts) == "" {
			return
		}
	}
}

// firstLine cuts text to a width, between words if it can.
func firstLine(text string, width int) (line, rest string) {
	for graphemes := uniseg.NewGraphemes(text); graphemes.Next(); {
		start, end := graphemes.Positions()
		if width -= graphemes.Width(); width < 0 && start > 0 {
			if space := strings.LastIndexByte(text[:end], ' '); space > 0 {
				return text[:space], text[space+1:]
			}
			return text[:start], text[start:]
		}
	}
	return text, ""
}
