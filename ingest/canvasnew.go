package ingest

import (
	"math"
	"slices"
	"strings"
)

// canvasNew is the Student Analysis report of New Quizzes. Each question has the columns ItemID,
// ItemType, its own text over the responses, EarnedPoints and Status.
var canvasNew = &platform{
	name:      "Canvas New Quizzes Student Analysis",
	folders:   quizFolders,
	hasHeader: isCanvasNewHeader,
	fromTable: openCanvasNew,
}

func canvasNewQuestions(header []string) (places []int) {
	for i := 0; i+4 < len(header); i++ {
		if fold(header[i]) == "itemid" && fold(header[i+1]) == "itemtype" && fold(header[i+3]) == "earnedpoints" {
			places = append(places, i)
		}
	}
	return places
}

func isCanvasNewHeader(header []string) bool { return len(canvasNewQuestions(header)) > 0 }

func openCanvasNew(s source, table container) (container, error) {
	header := each(table.header(), tidy)
	places, names := canvasNewQuestions(header), each(header, fold)
	sittings, err := readSittings(table, isCanvasNewHeader)
	if err != nil {
		return nil, err
	}
	for own, theirs := range map[string]string{
		"student_id": "ID", "answered_at": "Submitted", "position": "Attempt", "item_id": "ItemID", "question_id": "ItemID", "score": "EarnedPoints",
		"max_score": "the best mark earned on each question",
	} {
		s.uses(own, theirs)
	}
	named := map[string]int{}
	for i, name := range slices.Backward(names) {
		named[name] = i + 1
	}
	field := func(row sitting, name string) string {
		if named[name] == 0 {
			return ""
		}
		return row.cells[named[name]-1]
	}

	// No question's maximum is given. The best marks are the maxima where they add up to the quiz's.
	best, isMaximum := map[string]float64{}, map[string]bool{}
	for _, row := range sittings {
		for _, at := range places {
			if points, ok := parseMark(row.cells[at+3]); ok && row.err == nil {
				best[row.cells[at]] = max(best[row.cells[at]], points)
			}
		}
	}
	for _, row := range sittings {
		missing, hasTotal := parseMark(field(row, "pointspossible"))
		for _, at := range places {
			missing -= best[row.cells[at]]
		}
		for _, at := range places {
			if hasTotal && row.err == nil && math.Abs(missing) < 1e-6 {
				isMaximum[row.cells[at]] = true
			}
		}
	}

	var responses []response
	for _, row := range sittings {
		if row.err != nil {
			responses = append(responses, response{line: row.line, err: row.err})
			continue
		}
		for _, at := range places {
			item, kind := row.cells[at], fold(row.cells[at+1])
			r := response{
				line: row.line, student: field(row, "id"), time: field(row, "submitted"), position: field(row, "attempt"),
				item: item, prompt: header[at+2], text: row.cells[at+2], points: markText(row.cells[at+3]),
				isWritten: strings.HasPrefix(kind, "essay"),
			}
			if isMaximum[item] {
				r.maximum = formatMark(best[item])
			}
			if s.folder == "logs" {
				r.err = judgeCanvasNew(&r, kind, fold(row.cells[at+4]), best[item])
			}
			if item == "" || r.text == "" && r.points == "" {
				r.err = errSkip
			}
			responses = append(responses, r)
		}
	}
	return newCanvasQuiz(s, responses), nil
}

// judgeCanvasNew settles a response's marks. Where the quiz's total does not confirm a question's maximum, the best mark stands for it.
func judgeCanvasNew(r *response, kind, status string, best float64) error {
	points, hasPoints := parseMark(r.points)
	if status == "correct" || status == "incorrect" {
		r.correct = status
	}
	switch {
	case !hasPoints: // the folder's rule tells a blank from a mistake
	case points == 0 && r.correct == "" && status != "graded" && (r.isWritten || kind == "fileupload"):
		return errSkip
	case best > 0:
		r.maximum = formatMark(best)
	case r.correct == "" && r.maximum == "":
		r.correct = "incorrect"
	}
	return nil
}
