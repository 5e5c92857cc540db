package ingest

import (
	"cmp"
	"errors"
	"regexp"
	"strings"
)

// canvas is the Student Analysis report of a Classic quiz. Its headers may be translated, so it is
// known by its shape: the student, then "id: question" and its maximum for each question, then totals.
var canvas = &platform{
	name:      "Canvas Student Analysis",
	folders:   quizFolders,
	hasHeader: isCanvasHeader,
	fromTable: openCanvas,
}

var canvasQuestion = regexp.MustCompile(`(?s)^\s*(\d+):(.*)`)

// canvasQuestions gives the place of each question's column. Text that is not asked has no maximum.
func canvasQuestions(header []string) (places []int) {
	const fewestBefore = 3
	for i := fewestBefore; i+1 < len(header); i++ {
		maximum := tidy(header[i+1])
		if _, isNumber := parseMark(maximum); (isNumber || maximum == "") && canvasQuestion.MatchString(header[i]) {
			places = append(places, i)
		}
	}
	return places
}

func isCanvasHeader(header []string) bool {
	const totals = 3 // n correct, n incorrect and score
	places := canvasQuestions(header)
	return len(places) > 0 && places[0]+2*len(places)+totals <= len(header) &&
		!strings.ContainsAny(strings.Join(header[:places[0]], ""), "0123456789")
}

func openCanvas(s source, table container) (container, error) {
	const studentAt, mostIfAnonymous = 1, 5
	header := each(table.header(), tidy)
	places := canvasQuestions(header)
	if places[0] <= mostIfAnonymous && fold(header[studentAt]) != "id" {
		return nil, errors.New("this Canvas report is of an anonymous survey, and names no students")
	}
	sittings, err := readSittings(table, isCanvasHeader)
	if err != nil {
		return nil, err
	}
	timeAt, attemptAt := places[0]-1, -1
	for _, row := range sittings {
		if row.err == nil && len(row.cells[timeAt]) <= 4 && atoi(row.cells[timeAt]) > 0 {
			timeAt, attemptAt = timeAt-1, timeAt
			s.uses("position", header[attemptAt])
			break
		}
	}
	s.uses("student_id", header[studentAt])
	s.uses("answered_at", header[timeAt])
	s.uses("item_id", "the number before each question")
	s.uses("question_id", "the number before each question")
	s.uses("score", "the column after each question")
	s.uses("max_score", "the header after each question")

	questions := each(places, func(at int) []string { return canvasQuestion.FindStringSubmatch(header[at]) })
	var responses []response
	for _, row := range sittings {
		if row.err == nil && row.cells[studentAt] == "" && row.cells[0] == "" { // a visitor who was not logged in
			row.err = errSkip
		}
		if row.err != nil {
			responses = append(responses, response{line: row.line, err: row.err})
			continue
		}
		for i, at := range places {
			r := response{
				line: row.line, student: row.cells[studentAt], time: row.cells[timeAt],
				item: questions[i][1], prompt: tidy(questions[i][2]), maximum: markText(header[at+1]),
				text: row.cells[at], points: markText(row.cells[at+1]),
			}
			if attemptAt >= 0 {
				r.position = row.cells[attemptAt]
			}
			if r.text == "" && r.points == "" || r.maximum == "" { // not drawn for this student, or no question
				r.err = errSkip
			}
			responses = append(responses, r)
		}
	}
	markWritten(responses)
	return newCanvasQuiz(s, responses), nil
}

// newCanvasQuiz names the answers. An essay stands at 0 until it is marked, so 0 is no rating.
func newCanvasQuiz(s source, responses []response) *quiz {
	for i := range responses {
		r := &responses[i]
		r.question, r.answer = r.item, "canvas-"+digest(r.student, r.item, cmp.Or(r.position, r.time))
		points, isNumber := parseMark(r.points)
		r.isRated = r.isWritten && (!isNumber || points != 0)
	}
	return newQuiz(s, responses)
}
