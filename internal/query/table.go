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

// table aligns text to the left and numbers to the right. On a terminal it wraps long text
// to fit, or else gives each value a line of its own.
type table struct {
	out           *bufio.Writer
	terminalWidth int // 0 if there is no terminal
	isNumber      []bool
	widths        []int
	held          [][]string // the header and the first rows, until the widths are settled
}

func (r result) printTable(out *bufio.Writer, terminalWidth int) error {
	p := table{out: out, terminalWidth: terminalWidth, held: [][]string{printable(r.header())}}
	for _, c := range r.columns {
		p.isNumber = append(p.isNumber, numberType.MatchString(c.Type))
	}
	err := r.eachRow(func(cells []cell) error {
		if terminalWidth > 0 && len(p.held) > terminalRows {
			return errEnough
		} else if p.held == nil {
			p.writeRow(printable(cells))
		} else if p.held = append(p.held, printable(cells)); len(p.held) > measuredRows {
			p.settle()
		}
		return nil
	})
	if errors.Is(err, errEnough) {
		p.settle()
		_, err = fmt.Fprintf(out, "\nThese are the first %d rows. For all, pipe to less -S or use --output.\n", terminalRows)
	} else if err == nil && p.held != nil {
		p.settle()
	}
	return err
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

// settle finds the widths, and writes the rows held until then.
func (p *table) settle() {
	p.widths = make([]int, len(p.isNumber))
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
	p.held = nil
}

// narrow takes from the widest columns, and tells whether the table then fits the terminal.
func (p *table) narrow() bool {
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

func (p *table) writeGrid() {
	rule := make([]string, len(p.widths))
	for i, width := range p.widths {
		rule[i] = strings.Repeat("-", width)
	}
	for _, texts := range slices.Insert(p.held, 1, rule) {
		p.writeRow(texts)
	}
}

func (p *table) writeRecords() {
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
func (p *table) writeRow(texts []string) {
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
