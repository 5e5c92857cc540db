package platform

import (
	"math"
	"slices"
	"strings"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/schema"
)

// canvasNewQuestions finds the questions in the Student Analysis report of New Quizzes. Each has the columns ItemID,
// ItemType, its own text over the responses, EarnedPoints and Status.
func canvasNewQuestions(header []string) (places []int) {
	for i := 0; i+4 < len(header); i++ {
		name := func(after int) string { return cell.Fold(header[i+after]) }
		if name(0) == "itemid" && name(1) == "itemtype" && name(3) == "earnedpoints" {
			places = append(places, i)
		}
	}
	return places
}

func isCanvasNewHeader(header []string) bool { return len(canvasNewQuestions(header)) > 0 }

func readCanvasNew(f *format.File, table format.Table) (format.Table, error) {
	header := cell.Map(table.Header, cell.Tidy)
	places, names := canvasNewQuestions(header), cell.Map(header, cell.Fold)
	submissions, err := readSubmissions(table, isCanvasNewHeader)
	if err != nil {
		return table, err
	}
	for own, theirs := range map[string]string{
		"student_id": "ID", "answered_at": "Submitted", "position": "Attempt", "item_id": "ItemID",
		"question_id": "ItemID", "score": "EarnedPoints", "max_score": "the best mark earned on each question",
	} {
		f.Uses(own, theirs)
	}
	field := func(row submission, name string) string { return cell.At(row.Cells, slices.Index(names, name)) }

	// No question's maximum is given. The best marks are the maxima where they add up to the quiz's.
	best, isMaximum := map[string]float64{}, map[string]bool{}
	for _, row := range submissions {
		for _, at := range places {
			if points, ok := parseMark(row.Cells[at+3]); ok && row.Err == nil {
				best[row.Cells[at]] = max(best[row.Cells[at]], points)
			}
		}
	}
	for _, row := range submissions {
		missing, hasTotal := parseMark(field(row, "pointspossible"))
		for _, at := range places {
			missing -= best[row.Cells[at]]
		}
		for _, at := range places {
			if hasTotal && row.Err == nil && math.Abs(missing) < 1e-6 {
				isMaximum[row.Cells[at]] = true
			}
		}
	}

	var responses []response
	for _, row := range submissions {
		responses = append(responses, responsesTo(row, places, func(at int) response {
			item, kind := row.Cells[at], cell.Fold(row.Cells[at+1])
			r := response{
				line: row.Line, student: field(row, "id"), time: field(row, "submitted"),
				position: field(row, "attempt"), item: item, prompt: header[at+2], text: row.Cells[at+2],
				points: markText(row.Cells[at+3]), isWritten: strings.HasPrefix(kind, "essay"),
			}
			status := cell.Fold(row.Cells[at+4])
			r.isAwaited = status != "graded" && status != "correct" && status != "incorrect"
			if isMaximum[item] {
				r.maximum = cell.FormatNumber(best[item])
			}
			if f.Folder.Name == "logs" {
				r.err = judgeCanvasNew(&r, kind, status, best[item])
			}
			if item == "" || r.text == "" && r.points == "" {
				r.err = schema.ErrSkip
			}
			return r
		})...)
	}
	return canvasTable(f, responses), nil
}

// judgeCanvasNew settles a response's marks. Where the quiz's total does not confirm a question's maximum, the
// best mark stands for it.
func judgeCanvasNew(r *response, kind, status string, best float64) error {
	points, hasPoints := parseMark(r.points)
	if status == "correct" || status == "incorrect" {
		r.correct = status
	}
	switch {
	case !hasPoints: // the folder's rule tells a blank from a mistake
	case points == 0 && r.isAwaited && (r.isWritten || kind == "fileupload"):
		return schema.ErrSkip
	case best > 0:
		r.maximum = cell.FormatNumber(best)
	case r.correct == "" && r.maximum == "":
		r.correct = "incorrect"
	}
	return nil
}
