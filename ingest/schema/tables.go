package schema

import (
	"regexp"
	"slices"
	"strings"

	"tracebook/ingest/cell"
)

// Tables is the folder of any other table, for the project's own SQL. A row is staged with its cells in one text.
var Tables = &Folder{
	Name:    "tables",
	Columns: []Column{studentID, {Name: "table_name"}, {Name: "cells"}, {Name: "types"}},
}

// CellSeparator parts the cells, and the types, of a staged row of Tables.
const CellSeparator = "\x1f"

// FitAsAnyTable is Fit for a header of unknown names. A title has one cell, and "student" alone may be a value.
func (l *Layout) FitAsAnyTable() int {
	if at := l.Place("student_id"); at >= 0 && (l.IsMapped() || strings.HasSuffix(l.folded[at], "id")) {
		return 3
	}
	return min(cell.Filled(l.header), 2)
}

var (
	idName     = regexp.MustCompile(`(^|_)(id|code|number|no|nr)$`)
	personName = regexp.MustCompile(`(student|pupil|learner|user|child|tutee|tutor|partner|peer)_?(id|number|no|nr)?$`)
)

// HoldsIDs reports whether a column of any table is named as one of ids, which are text even if they look like numbers.
func (l *Layout) HoldsIDs(at int) bool {
	name := SnakeCase(l.header[at])
	return at == l.Place("student_id") || personName.MatchString(name) ||
		strings.HasSuffix(name, "_id") || strings.HasSuffix(name, "code") || name == "id" ||
		slices.ContainsFunc([]Column{studentID, itemID, conceptID, classID}, func(c Column) bool {
			return slices.Contains(c.names, l.folded[at])
		})
}

// NamesStudent gives the test of whether a row of any table has a certain student's id in a cell. A number is likelier
// a score or a count, so it must be in a column of people. If the table has no student_id, a column of any ids will
// do, and for a long number any column.
func (l *Layout) NamesStudent(isTheirs func(id string) bool) func(cells []string) bool {
	const longNumber = 5
	own := l.Place("student_id")
	takesNumbers := cell.Map(l.header, func(name string) bool {
		name = SnakeCase(name)
		return personName.MatchString(name) || own < 0 && idName.MatchString(name)
	})
	return func(cells []string) bool {
		for at, text := range cells[:min(len(cells), len(l.header))] {
			text = cell.Tidy(text)
			_, isNumber := cell.ParseNumber(text)
			if text != "" && (!isNumber || at == own || takesNumbers[at] || own < 0 && len(text) >= longNumber) &&
				isTheirs(text) {
				return true
			}
		}
		return false
	}
}
