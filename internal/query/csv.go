package query

import (
	"bufio"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tracebook/internal/progress"
)

// misread matches text that a spreadsheet would run as a formula, or take for a number and lose digits of.
var misread = regexp.MustCompile(fmt.Sprintf(`^(\s*[=+\-@＝＋－＠]|[\t\r\n]|(0\d+|\d{%d,}|\d+[eE]\d+)$)`, exactDigits+1))

// printCSV leaves NULL empty and quotes the empty text, as DuckDB and PostgreSQL do.
func (r result) printCSV(out *bufio.Writer, isTerminal, isForSpreadsheet bool) error {
	// By column: whether it is text on its way to a spreadsheet. All of the header is text.
	isGuarded := slices.Repeat([]bool{isForSpreadsheet}, len(r.columns))
	write := func(cells []cell) error {
		for i, c := range cells {
			if i > 0 {
				out.WriteString(",")
			}
			if isTerminal {
				c.text = progress.Printable(c.text)
			}
			if isGuarded[i] {
				c.text = guarded(c.text)
			}
			switch {
			case c.isNull:
			case c.text == "" || isGuarded[i] || strings.ContainsAny(c.text, ",\"\r\n"):
				out.WriteString(`"` + strings.ReplaceAll(c.text, `"`, `""`) + `"`)
			default:
				out.WriteString(c.text)
			}
		}
		return out.WriteByte('\n')
	}
	if isForSpreadsheet {
		out.WriteString("\ufeff") // or Excel takes UTF-8 for the system's code page
	}
	err := write(r.header())
	for i, c := range r.columns {
		isGuarded[i] = isForSpreadsheet && c.plainType() == "text"
	}
	return cmp.Or(err, r.eachRow(write))
}

// innerFormula starts a cell of its own where a spreadsheet splits at semicolons, as in much of Europe.
var innerFormula = regexp.MustCompile(`([;\r\n])("*[=+\-@])`)

func guarded(text string) string {
	text = innerFormula.ReplaceAllString(text, "$1'$2")
	if misread.MatchString(text) {
		return "'" + text
	}
	return text
}
