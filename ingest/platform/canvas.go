package platform

import (
	"cmp"
	"errors"
	"regexp"
	"slices"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/schema"
)

// The Student Analysis report of a Classic quiz may have translated headers, so it is known by its shape: the
// student, then "id: question" and its maximum for each question, then totals.
var canvasQuestion = regexp.MustCompile(`(?s)^\s*(\d+):(.*)`)

// canvasQuestions gives the place of each question's column. Text that is not asked has no maximum.
func canvasQuestions(header []string) (places []int) {
	const fewestBefore = 3
	for i := fewestBefore; i+1 < len(header); i++ {
		maximum := cell.Tidy(header[i+1])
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
		!slices.ContainsFunc(header[:places[0]], cell.HasDigit)
}

func readCanvas(f *format.File, table format.Table) (format.Table, error) {
	const studentAt, mostIfAnonymous = 1, 5
	header := cell.Map(table.Header, cell.Tidy)
	places := canvasQuestions(header)
	if places[0] <= mostIfAnonymous && cell.Fold(header[studentAt]) != "id" {
		return table, errors.New("this Canvas report is of an anonymous survey, and names no students")
	}
	submissions, err := readSubmissions(table, isCanvasHeader)
	if err != nil {
		return table, err
	}
	timeAt, attemptAt := places[0]-1, -1
	for _, row := range submissions {
		if row.Err == nil && len(row.Cells[timeAt]) <= 4 && cell.Atoi(row.Cells[timeAt]) > 0 {
			timeAt, attemptAt = timeAt-1, timeAt
			f.Uses("position", header[attemptAt])
			break
		}
	}
	f.Uses("student_id", header[studentAt])
	f.Uses("answered_at", header[timeAt])
	f.Uses("item_id", "the number before each question")
	f.Uses("question_id", "the number before each question")
	f.Uses("score", "the column after each question")
	f.Uses("max_score", "the header after each question")

	questions := map[int][]string{}
	for _, at := range places {
		questions[at] = canvasQuestion.FindStringSubmatch(header[at])
	}
	var responses []response
	for _, row := range submissions {
		if row.Err == nil && row.Cells[studentAt] == "" && row.Cells[0] == "" { // a visitor who was not logged in
			row.Err = schema.ErrSkip
		}
		responses = append(responses, responsesTo(row, places, func(at int) response {
			r := response{
				line: row.Line, student: row.Cells[studentAt], time: row.Cells[timeAt],
				position: cell.At(row.Cells, attemptAt), item: questions[at][1], prompt: cell.Tidy(questions[at][2]),
				maximum: markText(header[at+1]), text: row.Cells[at], points: markText(row.Cells[at+1]),
			}
			if r.text == "" && r.points == "" || r.maximum == "" { // not drawn for this student, or no question
				r.err = schema.ErrSkip
			}
			return r
		})...)
	}
	markWritten(responses)
	return canvasTable(f, responses), nil
}

// canvasTable names the answers. An essay stands at 0 until it is marked. So a 0 is no rating where nobody has
// a mark for the question, and elsewhere has a rater of its own, which sends it to review.
func canvasTable(f *format.File, responses []response) format.Table {
	isMarked := markedItems(responses)
	for i := range responses {
		r := &responses[i]
		r.question, r.answer = r.item, "canvas-"+digest(r.student, r.item, cmp.Or(r.position, r.time))
		if r.isRated = r.isWritten && (!r.isZero() || isMarked[r.item] && !r.isAwaited); r.isZero() && r.text != "" {
			r.rater = "Canvas: 0 or unmarked"
		}
	}
	return quizTable(f.Folder.Name, responses)
}
