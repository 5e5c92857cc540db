package platform

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/schema"
)

func isBrightspaceHeader(header []string) bool {
	return cell.HasAll(header, "Q Type", "Attempt #", "Q #", "Score", "Out Of")
}

// readBrightspace reads a quiz's attempt details, which repeat a question's score on a row for each of its options.
// Questions may be shuffled or drawn at random, so they are known by their text and not by their number.
func readBrightspace(f *format.File, table format.Table) (format.Table, error) {
	rows, err := readSubmissions(table, isBrightspaceHeader)
	if err != nil {
		return table, err
	}
	places := map[string]int{}
	field := func(row submission, name string) string {
		if _, isKnown := places[name]; !isKnown {
			places[name] = cell.Find(table.Header, name)
		}
		return cell.At(row.Cells, places[name])
	}
	idName := "Username"
	if !cell.HasAll(table.Header, idName) {
		idName = "Org Defined ID"
	}
	f.Uses("student_id", idName)
	f.Uses("answered_at", "Attempt Start")
	quiz, sittings := QuizName(f.Name), newSittings(f, rows, cell.Find(table.Header, "Attempt Start"))
	var responses []response
	firsts, namesakes := map[[4]string]int{}, map[[2]string]int{}
	for _, row := range rows {
		student, attempt := strings.TrimPrefix(field(row, idName), "#"), field(row, "Attempt #")
		key := [4]string{student, attempt, field(row, "Section #"), field(row, "Q #")}
		first, isOption := firsts[key]
		if row.Err == nil && isOption {
			responses[first].points = greater(responses[first].points, markText(field(row, "Score")))
		}
		if row.Err == nil && (isOption || cell.HasAll(table.Header, "Attempt End") && field(row, "Attempt End") == "") {
			row.Err = schema.ErrSkip
		}
		r := response{line: row.Line, err: row.Err, student: student, time: field(row, "Attempt Start")}
		if r.err == nil {
			sitting := make([]string, len(row.Cells)+1) // what its rows have in common
			sitting[len(row.Cells)], sitting[max(0, sittings.timeAt)] = attempt, r.time
			r.event, r.err = sittings.identify(submission{Cells: sitting}, student, quiz)
			if errors.Is(r.err, cell.ErrAmbiguousDate) {
				return table, format.ErrorAt(row.Line, "%w", r.err)
			}
			firsts[key] = len(responses)
			r.prompt = cmp.Or(field(row, "Q Text"), field(row, "Q Title"), "Q"+key[3])
			name := oneLine(r.prompt)
			if namesakes[[2]string{r.event, name}]++; namesakes[[2]string{r.event, name}] > 1 {
				r.part = " #" + strconv.Itoa(namesakes[[2]string{r.event, name}])
			}
			r.item = quiz + QuizSeparator + name + r.part
			r.points, r.maximum = markText(field(row, "Score")), markText(field(row, "Out Of"))
			if r.isWritten = slices.Contains([]string{"WR", "LA"}, field(row, "Q Type")); r.isWritten {
				r.text = field(row, "Answer")
			}
		}
		responses = append(responses, r)
	}
	awaitMarks(responses)
	err = settleSittings(f, responses, func([]response) {})
	return quizTable(f.Folder.Name, responses), err
}

func greater(points, other string) string {
	a, hasFirst := parseMark(points)
	if b, ok := parseMark(other); ok && (!hasFirst || b > a) {
		return other
	}
	return points
}

// awaitMarks takes the zeros from a written question that nobody has a mark for, as they stand until it is marked.
func awaitMarks(responses []response) {
	isMarked := markedItems(responses)
	for i, r := range responses {
		if r.isWritten && !isMarked[r.item] {
			responses[i].points = ""
		}
	}
}
