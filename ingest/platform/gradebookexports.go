package platform

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/schema"
)

// bestMark is where a maximum comes from if an export states none.
const bestMark = "the best mark earned, as the export states no maximum"

var canvasAssignment = regexp.MustCompile(`(?s)^.+ \((\d+)\)$`)

func isCanvasGradebook(header []string) bool {
	return cell.Find(header, "ID") > 0 && cell.Find(header, "Student", "LastName") == 0 && cell.HasAll(header, "Section") &&
		(cell.Find(header, "SIS Login ID", "SIS User ID") >= 0 || slices.ContainsFunc(header, canvasAssignment.MatchString))
}

// readCanvasGradebook names students by ID, as Canvas's quiz reports do. Only an assignment's heading ends with an id.
func readCanvasGradebook(f *format.File, table format.Table) (format.Table, error) {
	g, err := exportedGradebook(f, table, cell.Find(table.Header, "ID"))
	if err != nil {
		return table, err
	}
	for i, row := range g.rows {
		name := cell.Fold(cell.At(row.Cells, 0))
		isTester := cell.IsListed("studenttest teststudent", name) || name == "student" && cell.At(row.Cells, 1) == "Test"
		if row.Err == nil && (isTester || g.person.of(row.Cells) == "") { // or the posting policy, or the points possible
			g.rows[i].Err = schema.ErrSkip
		}
	}
	if f.Folder.Name == "students" {
		return g.roster(f, "Student", "FirstName", "LastName"), nil
	}
	for at, heading := range g.header.Cells {
		if parts := canvasAssignment.FindStringSubmatch(heading); parts != nil {
			q := &column{at: at, name: heading, item: heading, code: "-assignment-" + parts[1], source: "Points Possible"}
			maximum, isStated := parseMark(cell.At(g.above[maximumRow], at))
			if q.maximum = maximum; !isStated || maximum > 0 {
				g.addExported(f, q)
			}
		}
	}
	return gradebookTable(f, g), nil
}

// A heading of Moodle's gradebook ends with the way in which its grades are shown.
var moodleGradeItem = regexp.MustCompile(
	`(?s)^(.+) \((Real|Percentage|Letter|Punkte|Prozentsatz|Brut|Pourcentage|Porcentaje)\)$`)

func isMoodleGradebook(header []string) bool {
	return cell.HasAll(header, "Last downloaded from this course") ||
		slices.ContainsFunc(header, func(name string) bool { return strings.HasSuffix(name, " (Real)") }) ||
		slices.ContainsFunc(header, moodleGradeItem.MatchString) &&
			findHeading(cell.Map(header, cell.Fold), firstHeadings) == 0 &&
			slices.ContainsFunc(header, func(name string) bool { return strings.Contains(name, ": ") })
}

var moodleTotal = regexp.MustCompile(`(?i)^[^:]*\btotal$|^total\b[^:]*$|^(?:kurs gesamt|summe)[^:]*$`)

// readMoodleGradebook names students as Moodle's quiz reports do. It prefers percentages, which need no maximum.
func readMoodleGradebook(f *format.File, table format.Table) (format.Table, error) {
	g, err := exportedGradebook(f, table, findHeading(cell.Map(table.Header, cell.Fold), loginHeadings+" idnumber"))
	if err != nil {
		return table, err
	}
	if f.Folder.Name == "students" {
		return g.roster(f, "", firstHeadings, lastHeadings), nil
	}
	var columns []*column
	for at, heading := range g.header.Cells {
		name, shown := heading, "Real"
		if parts := moodleGradeItem.FindStringSubmatch(heading); parts != nil {
			name, shown = parts[1], parts[2]
		} else if !strings.Contains(heading, ": ") || remarkHeading.MatchString(strings.Split(heading, ":")[0]) ||
			strings.HasSuffix(heading, "(Feedback)") {
			continue
		}
		if shown == "Letter" || moodleTotal.MatchString(name) {
			continue
		}
		q := &column{at: at, name: name, item: strings.TrimSuffix(g.name, " Grades") + QuizSeparator + name}
		same := slices.IndexFunc(columns, func(other *column) bool { return other.name == name })
		switch isPercentage := strings.HasPrefix(shown, "P") && shown != "Punkte"; {
		case same < 0:
			columns = append(columns, q)
		case g.header.Cells[columns[same].at] == heading:
			return table, g.errorAt(g.header.Line, "two columns are named %s; rename one in Moodle", quoted(heading))
		case isPercentage:
			columns[same] = q
		}
	}
	if len(columns) == 0 {
		return table, errors.New("this Moodle gradebook has no activity's marks; export it with Real or Percentage ticked")
	}
	for _, q := range columns {
		g.addExported(f, q)
	}
	return gradebookTable(f, g), nil
}

func exportedGradebook(f *format.File, table format.Table, idAt int) (*gradebook, error) {
	sheet, err := table.Sheet()
	if err != nil {
		return nil, err
	}
	p := findPerson(f.Options, table.Header)
	if idAt >= 0 {
		p.id = idAt
	}
	return newGradebook(f, sheet, 0, p)
}

// addExported takes a column of a platform's gradebook, unless it holds no marks, as with letter grades.
func (g *gradebook) addExported(f *format.File, q *column) {
	m := g.survey(q.at)
	if !g.applySetting(f, q) || m.other > 0 && m.bare+m.stated+m.percentages == 0 {
		return
	}
	if q.maximum == 0 && m.bare > 0 {
		q.maximum, q.source = cmp.Or(m.best, 1), bestMark
	}
	g.questions = append(g.questions, q)
}

// roster gives the students alone. Their marks are no subgroups.
func (g *gradebook) roster(f *format.File, whole, first, last string) format.Table {
	names := []string{"student_id", "class_id", "student_name", "first_name", "last_name"}
	folded := cell.Map(g.header.Cells, cell.Fold)
	places := append([]int{g.classAt}, cell.Map([]string{whole, first, last}, func(headings string) int {
		return findHeading(folded, strings.ToLower(headings))
	})...)
	f.Uses("student_id", g.person.of(g.header.Cells))
	for i, at := range places {
		f.Uses(names[i+1], cell.At(g.header.Cells, at))
	}
	return format.Table{Header: names, Rows: func(visit format.Visit) error {
		for _, row := range g.rows {
			cells := cell.Map(places, func(at int) string { return cell.At(row.Cells, at) })
			if row.Cells = append([]string{g.person.of(row.Cells)}, cells...); row.Err != nil {
				row.Cells = nil
			}
			if err := visit(row); err != nil {
				return err
			}
		}
		return nil
	}}
}
