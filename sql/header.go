package sql

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

var columnLine = regexp.MustCompile(`^ (\w+): (.*)`)

// The tags that a mart may have, on its first line.
const (
	ByStudent      = "by_student"       // in order of student, with no student's rows depending on another's
	ByQuestion     = "by_question"      // the same of questions
	Scores         = "scores"           // by student, and changed by nothing but the student's own scores
	Summary        = "summary"          // made from other marts and the roster alone
	Reference      = "reference"        // the same in any part of a project
	SinceLastNight = "since_last_night" // compared with the previous publication
	Ledger         = "ledger"           // written last, to account for the time spent on the others
)

// Mart is a published table, as its file describes it.
type Mart struct {
	Name, Query string // of the table, and of its SQL
	Tags        []string
	Description string
	Columns     map[string]string
	Reads       []string // the marts that it reads, as snapshot.<table>
}

var publishedTable = regexp.MustCompile(`\bsnapshot\.(\w+)`)

// Marts reads the files of marts/. Given tags, it lists only those that have them all.
func Marts(tags ...string) (marts []Mart) {
	for _, query := range Names("marts") {
		m, text := Mart{Name: path.Base(query), Query: query}, Text(query)
		if rest, isTagged := strings.CutPrefix(text, "-- tags:"); isTagged {
			line, rest, _ := strings.Cut(rest, "\n")
			m.Tags, text = strings.Fields(line), rest
		}
		if slices.ContainsFunc(tags, func(tag string) bool { return !m.Is(tag) }) {
			continue
		}
		m.Description, m.Columns = OpeningComment(text)
		for _, match := range publishedTable.FindAllStringSubmatch(text, -1) {
			m.Reads = append(m.Reads, match[1])
		}
		marts = append(marts, m)
	}
	return marts
}

// Is tells whether the mart has a tag.
func (m Mart) Is(tag string) bool { return slices.Contains(m.Tags, tag) }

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
