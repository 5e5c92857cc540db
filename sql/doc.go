package sql

import (
	"regexp"
	"strings"
)

var columnLine = regexp.MustCompile(`^ (\w+): (.*)`)

// Documentation reads a mart's opening comment.
func Documentation(name string) (table string, columns map[string]string) {
	return OpeningComment(Text(name))
}

// OpeningComment reads what a query opens with: the table's description, an empty comment
// line, then a "name: description" line for each column, continued on lines indented further.
func OpeningComment(query string) (table string, columns map[string]string) {
	columns = map[string]string{}
	column, isPastTable := "", false
	for line := range strings.Lines(query) {
		line, isComment := strings.CutPrefix(strings.TrimSpace(line), "--")
		match := columnLine.FindStringSubmatch(line)
		switch {
		case !isComment:
			return strings.TrimSpace(table), columns
		case line == "":
			column, isPastTable = "", true
		case isPastTable && match != nil:
			column = match[1]
			columns[column] = match[2]
		case column != "":
			columns[column] += " " + strings.TrimSpace(line)
		default:
			table += " " + strings.TrimSpace(line)
		}
	}
	return strings.TrimSpace(table), columns
}
