package platform

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/schema"
)

// gradebook is a sheet with a row for each student and a column for each question.
type gradebook struct {
	name            string // of the quiz
	sheet           string // in its workbook
	header          format.Row
	person          person
	classAt, dateAt int
	rows            []format.Row // under the header; those that are no student's hold ErrSkip
	above           map[rowKind][]string
	questions       []*column
}

// column is one question of a gradebook.
type column struct {
	at                  int
	name, item          string
	maximum             float64 // 0 if each cell states its own
	source              string  // of the maximum, for check
	concept, date, code string  // the code is the platform's id for it
}

// sheetEvent begins the event id of a gradebook's attempts. With the student and the item, the id says which cell it
// is, so that a later version corrects it. The macro is_in_gradebook relies on it.
const sheetEvent = "sheet-"

var gradebookHeader = []string{
	"student_id", "item_id", "concept_id", "answered_at", "event_id", "class_id", "score", "max_score",
}

// findGradebookHeader gives the place of the header among a sheet's first rows, or -1 if the sheet is no gradebook.
func findGradebookHeader(o *format.Options, top []format.Row) (int, person) {
	hasMaxima := slices.ContainsFunc(top, func(row format.Row) bool {
		labels := row.Cells[:min(len(row.Cells), 3)]
		return slices.ContainsFunc(labels, isMaximumLabel) &&
			count(row.Cells, func(text string) bool { _, ok := parseMark(text); return ok }) > 0
	})
	for _, isNamed := range []bool{true, false} {
		for i, row := range top {
			p, l := findPerson(o, row.Cells), o.Match(row.Cells)
			isLong := max(l.Place("item_id"), l.Place("concept_id")) >= 0 && max(l.Place("correct"), l.Place("score")) >= 0
			if isLong && p.isFound() {
				return -1, p
			}
			questions := count(row.Cells, looksLikeQuestion)
			if !isNamed { // the names stand under a blank corner
				if corner := cell.Fold(cell.At(row.Cells, 0)); questions >= 2 && (corner == "" || corner == "question") {
					return i, person{0, -1, -1}
				}
				continue
			}
			hasFractions := i+1 < len(top) && count(top[i+1].Cells, func(text string) bool {
				_, _, ok := cell.ParseFraction(text)
				return ok
			}) >= 2
			others := count(row.Cells, func(text string) bool { return text != "" && !isAboutStudent(text) })
			hasScale := slices.ContainsFunc(row.Cells, statesMaximum) || hasMaxima || hasFractions || hasSetting(o, row)
			if p.isFound() && others > 0 && (questions >= 2 || hasScale) && !isTitle(o, top, i) {
				return i, p
			}
		}
	}
	return -1, person{}
}

func isMaximumLabel(text string) bool {
	return kindOfRow(text) == maximumRow || cell.Fold(text) == "max"
}

// isTitle knows a row such as "Name,Unit 3 quiz" by the wider row under it that names the students too.
func isTitle(o *format.Options, top []format.Row, i int) bool {
	filled := func(row format.Row) int { return len(row.Cells) - count(row.Cells, isEmpty) }
	return slices.ContainsFunc(top[i+1:min(len(top), i+6)], func(row format.Row) bool {
		return filled(row) > filled(top[i]) && findPerson(o, row.Cells).isFound()
	})
}

func hasSetting(o *format.Options, header format.Row) bool {
	for key := range o.MaxScores {
		if _, name, _ := strings.Cut(key, QuizSeparator); name == "" || slices.Contains(header.Cells, name) {
			return true
		}
	}
	return false
}

func count[T any](all []T, test func(T) bool) (n int) {
	for _, one := range all {
		if test(one) {
			n++
		}
	}
	return n
}

// newGradebook tells the students' rows from those that describe the questions or sum them up.
func newGradebook(f *format.File, sheet format.Sheet, headerAt int, p person) (*gradebook, error) {
	header := sheet.Rows[headerAt]
	folded := cell.Map(header.Cells, cell.Fold)
	g := &gradebook{
		name: sheetName(f.Name, sheet.Name), sheet: sheet.Name, header: header, person: p, rows: sheet.Rows[headerAt+1:],
		classAt: findHeading(folded, classHeadings), above: map[rowKind][]string{},
		dateAt: findHeading(folded, cell.Fold(f.Columns[f.Folder.Name]["answered_at"])+" "+dateHeadings),
	}
	for _, row := range sheet.Rows[:headerAt] {
		g.noteTitle(row)
	}
	hasStudents, needed := false, len(header.Cells)
	for needed > 0 && !looksLikeQuestion(header.Cells[needed-1]) {
		needed--
	}
	for i := range g.rows {
		row := &g.rows[i]
		label := g.label(row.Cells)
		kind := kindOfRow(label)
		if extreme := cell.Fold(label); extreme == "max" || extreme == "min" {
			kind = g.kindOfExtreme(i, extreme == "max", hasStudents)
		} else if !hasStudents && cell.IsListed("total totalmarks totalpoints", extreme) {
			kind = maximumRow
		} else if hasStudents && extreme == "maximum" { // the best mark, as likely as not
			kind = otherRow
		}
		switch {
		case row.Err != nil:
			continue
		case slices.Equal(row.Cells, header.Cells):
		case label != "" && label == p.of(header.Cells):
			return nil, g.errorAt(row.Line, "%w", schema.ErrOtherHeader)
		case kind == studentRow:
			hasStudents = hasStudents || label != ""
			if sheet.IsText && slices.ContainsFunc(row.Cells[1:], cell.HasDigit) {
				row.Err = checkWidth(row.Cells, header.Cells, needed)
			}
			continue
		case kind != otherRow && g.above[kind] != nil && hasStudents && !slices.Equal(g.above[kind], row.Cells):
			return nil, g.errorAt(row.Line, "a second row is labelled %q; put each quiz on a sheet of its own", label)
		default:
			g.above[kind] = row.Cells
		}
		row.Err = schema.ErrSkip
	}
	return g, nil
}

// label is a row's student or, where it has none, its first text.
func (g *gradebook) label(cells []string) string {
	label := g.person.of(cells)
	if first := slices.IndexFunc(cells, func(text string) bool { return text != "" }); label == "" && first >= 0 {
		if kindOfRow(cells[first]) != studentRow || cell.IsListed("max min", cell.Fold(cells[first])) {
			return cells[first]
		}
	}
	return label
}

// noteTitle takes a row above the header that describes the questions. "Date, 7 May" or "Topic, forces" is of them all.
func (g *gradebook) noteTitle(row format.Row) {
	filled := slices.DeleteFunc(slices.Clone(row.Cells), isEmpty)
	if len(filled) < 2 {
		return
	}
	kind := kindOfRow(filled[0])
	if isMaximumLabel(filled[0]) {
		kind = maximumRow
	}
	isOfAll := len(filled) == 2 && cell.At(row.Cells, slices.Index(row.Cells, filled[0])+1) == filled[1]
	switch {
	case isOfAll && (kind == dateRow || kind == conceptRow):
		g.above[kind] = slices.Repeat(filled[1:], len(g.header.Cells))
	case isOfAll && count(g.header.Cells, func(text string) bool { return !isAboutStudent(text) }) > 1: // the quiz's total
	case kind == maximumRow || !slices.ContainsFunc(filled[1:], func(text string) bool { return isAboutStudent(text) }):
		g.above[kind] = row.Cells
	}
}

// kindOfExtreme tells Max and Min, who are students, from the rows at either end that bound every column.
func (g *gradebook) kindOfExtreme(i int, isMax, hasStudents bool) rowKind {
	isStudent := func(row format.Row) bool {
		label := g.label(row.Cells)
		return label != "" && kindOfRow(label) == studentRow && !cell.IsListed("max min", cell.Fold(label))
	}
	isExceeded := func(row format.Row) bool {
		for at, text := range row.Cells {
			points, hasPoints := parseMark(text)
			bound, hasBound := parseMark(cell.At(g.rows[i].Cells, at))
			if hasPoints && hasBound && points != bound && points > bound == isMax {
				return isStudent(row)
			}
		}
		return false
	}
	isReached := true // in every column, as the best or the worst mark is
	for at, text := range g.rows[i].Cells {
		hasIt := func(row format.Row) bool { return cell.At(row.Cells, at) == text && isStudent(row) }
		isReached = isReached && (!cell.HasDigit(text) || slices.ContainsFunc(g.rows, hasIt))
	}
	isStated := g.above[maximumRow] != nil || slices.ContainsFunc(g.header.Cells, statesMaximum)
	switch isFirst := !hasStudents; {
	case isFirst && isMax && !isStated && (g.person.of(g.rows[i].Cells) == "" || !slices.ContainsFunc(g.rows, isExceeded)):
		return maximumRow
	case g.person.of(g.rows[i].Cells) == "":
		return otherRow
	case isFirst || !isReached || slices.ContainsFunc(g.rows[i+1:], isStudent) || slices.ContainsFunc(g.rows, isExceeded):
		return studentRow
	}
	return otherRow
}

func (g *gradebook) errorAt(line int, text string, args ...any) error {
	return format.ErrorAt(line, "%w", g.onSheet(fmt.Errorf(text, args...)))
}

func (g *gradebook) onSheet(err error) error {
	if g.sheet == "" || err == nil || errors.Is(err, schema.ErrSkip) {
		return err
	}
	return fmt.Errorf("on the sheet %q, %w", g.sheet, err)
}

// cellsOf visits what the students have in a column.
func (g *gradebook) cellsOf(at int, visit func(text string)) {
	for _, row := range g.rows {
		if text := cell.At(row.Cells, at); row.Err == nil && text != "" {
			visit(text)
		}
	}
}

// describe tells check how each column was taken.
func (g *gradebook) describe(f *format.File) {
	f.Uses("student_id", cmp.Or(g.person.of(g.header.Cells), "the first column"))
	isUsed := map[int]bool{g.person.first: g.person.id < 0, g.person.last: g.person.id < 0}
	isUsed[g.person.id], isUsed[g.classAt], isUsed[g.dateAt] = true, true, true
	for own, at := range map[string]int{"class_id": g.classAt, "answered_at": g.dateAt} {
		if at >= 0 {
			f.Uses(own, g.header.Cells[at])
		}
	}
	for _, q := range g.questions {
		isUsed[q.at] = true
		parts := []string{fmt.Sprintf("%q, out of %s (%s)", q.item, cell.FormatNumber(q.maximum), q.source)}
		if q.maximum == 0 {
			parts[0] = fmt.Sprintf("%q, out of what each cell states", q.item)
		}
		if q.concept != "" {
			parts = append(parts, "concept "+q.concept)
		}
		if q.date != "" {
			f.Uses("answered_at", "the row of dates")
			parts = append(parts, "on "+q.date)
		}
		f.Note("question", strings.Join(parts, ", "))
	}
	var unused []string
	for at, heading := range g.header.Cells {
		if !isUsed[at] && heading != "" {
			unused = append(unused, heading)
		}
	}
	f.Note("not used", strings.Join(unused, ", "))
}

// attempts visits a row for each student and question.
func (g *gradebook) attempts(visit format.Visit) error {
	earlier := map[string][]format.Row{}
	for _, row := range g.rows {
		student, try := g.person.of(row.Cells), 0
		if row.Err == nil {
			try, row.Err = g.try(row, student, earlier)
		}
		if row.Err != nil {
			if err := visit(format.Row{Line: row.Line, Err: g.onSheet(row.Err)}); err != nil {
				return err
			}
			continue
		}
		event, cells := sheetEvent+strconv.Itoa(try), make([]string, 0, len(gradebookHeader))
		isAbsent := !slices.ContainsFunc(g.questions, func(q *column) bool { // as a register has it
			return !isUnmarked(cell.At(row.Cells, q.at)) && !strings.EqualFold(cell.At(row.Cells, q.at), "a")
		})
		for _, q := range g.questions {
			points, maximum, fault := q.mark(cell.At(row.Cells, q.at))
			if isAbsent {
				fault = nil
			}
			cells = append(cells[:0], student, q.item, q.concept, cmp.Or(cell.At(row.Cells, g.dateAt), q.date), event+q.code,
				cell.At(row.Cells, g.classAt), points, maximum)
			if err := visit(format.Row{Cells: cells, Line: row.Line, Err: g.onSheet(fault)}); err != nil {
				return err
			}
		}
	}
	return nil
}

// try says which of a student's sittings a row is. Only a date tells a second sitting from a second student.
func (g *gradebook) try(row format.Row, student string, earlier map[string][]format.Row) (int, error) {
	isMarked := func(cells []string, q *column) bool { _, _, ok := readMark(cell.At(cells, q.at)); return ok }
	hasMarks := slices.ContainsFunc(g.questions, func(q *column) bool { return isMarked(row.Cells, q) })
	switch {
	case !hasMarks && (student == "" || earlier[student] != nil):
		return 0, schema.ErrSkip
	case student == "":
		return 0, errors.New(`the row has marks and no student; name one, or label the row "Out of" or "Average"`)
	}
	for i, other := range earlier[student] {
		if cell.At(other.Cells, g.dateAt) != cell.At(row.Cells, g.dateAt) {
			continue
		}
		if !slices.Equal(row.Cells, other.Cells) && slices.ContainsFunc(g.questions, func(q *column) bool {
			return isMarked(row.Cells, q) && isMarked(other.Cells, q)
		}) {
			return 0, fmt.Errorf("line %d has this student too; give two students their own ids or, for a second "+
				"sitting, add a Date column", other.Line)
		}
		return i + 1, nil
	}
	earlier[student] = append(earlier[student], row)
	return len(earlier[student]), nil
}

// mark gives a cell's score and maximum. Both are empty if it has no mark.
func (q *column) mark(text string) (score, maximum string, err error) {
	points, outOf, ok := readMark(text)
	switch outOf = cmp.Or(outOf, q.maximum); {
	case !ok && isUnmarked(text):
		return "", "", nil
	case !ok || outOf == 0:
		return "", "", fmt.Errorf(`%s is %.40q; expected a mark such as 3 or 3/4, a blank, "absent" or "excused"`,
			quoted(q.name), text)
	case points > cell.MostExtraCredit*outOf:
		return "", "", fmt.Errorf("%s is %.40q; expected at most twice the maximum of %s, even with extra credit",
			quoted(q.name), text, cell.FormatNumber(outOf))
	}
	return cell.FormatNumber(points), cell.FormatNumber(outOf), nil
}

// gradebookTable gives the attempts of some gradebooks.
func gradebookTable(f *format.File, books ...*gradebook) format.Table {
	f.HasOwnHeader, f.IsGradebook = true, true
	for _, g := range books {
		if len(g.questions) > 0 {
			g.describe(f)
		}
	}
	return format.Table{Header: gradebookHeader, Rows: func(visit format.Visit) error {
		for _, g := range books {
			if err := g.attempts(visit); err != nil {
				return err
			}
		}
		return nil
	}}
}
