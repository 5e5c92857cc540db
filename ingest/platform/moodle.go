package platform

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/schema"
)

// readMoodle reads a quiz's Grades report, with a mark for each question, or its Responses report.
func readMoodle(f *format.File, table format.Table) (format.Table, error) {
	header := cell.Map(table.Header, cell.Tidy)
	h := parseMoodleHeader(header)
	rows, err := readSubmissions(table, isMoodleHeader)
	if err != nil {
		return table, err
	}
	attempts, err := h.identify(f, header, rows)
	if err != nil {
		return table, err
	}
	name := moodleQuizName(f.Name, attempts)
	f.Uses("item_id", strconv.Quote(name), "the question's number")
	f.Uses("question_id", strconv.Quote(name), "the question's number")

	var responses []response
	for _, row := range attempts {
		respond := func(q moodleQuestion) response { return h.response(row, q, name) }
		responses = append(responses, responsesTo(row.submission, h.questions, respond)...)
	}
	if f.Folder.Name == "logs" {
		markBlanks(responses)
	}
	numberMoodleTries(responses)

	if h.questions[0].mark > 0 {
		f.Format = MoodleGrades
		for i := range responses { // any question may be a written one
			responses[i].isWritten, responses[i].isRated = f.Folder != schema.Answers, true
		}
		return quizTable(f.Folder.Name, responses), nil
	}

	f.Format = MoodleResponses
	markWritten(responses)
	partRandomQuestions(responses)
	for i, r := range responses {
		responses[i].isRated = r.isWritten
	}
	isUsable := func(r response) bool { return r.err == nil }
	isMarked := func(r response) bool { return r.maximum != "" || r.correct != "" }
	if f.Home == schema.Ratings && slices.ContainsFunc(responses, isUsable) &&
		!slices.ContainsFunc(responses, isMarked) {
		return table, errors.New("this Moodle Responses report marks no question; put it and the Grades report in data/logs")
	}
	if f.Home == schema.Logs && f.Folder == schema.Logs && !slices.ContainsFunc(responses, isMarked) {
		f.Note("marks", "none; the quiz's Grades report has them")
	}
	return quizTable(f.Folder.Name, responses), nil
}

var digitRun = regexp.MustCompile(`\d+`)

// moodleAttempt is a row, and what tells it from others in any download: Moodle gives it no id.
type moodleAttempt struct {
	submission
	student, time string
	start         string // to the minute
	key           string // the start and the duration
}

func (h *moodleHeader) identify(f *format.File, header []string, rows []submission) ([]moodleAttempt, error) {
	startAt, endAt, durationAt := h.state+1, h.state+2, h.state+3
	idAt := h.findStudent(header, rows)
	f.Uses("answered_at", header[startAt])
	if f.Uses("student_id", header[1], header[0]); idAt >= 0 {
		f.Uses("student_id", header[idAt])
	}
	dates := cell.NewCalendar(time.UTC, f.DateOrder, func(test func(string) bool) bool {
		return slices.ContainsFunc(rows, func(row submission) bool {
			return test(row.Cells[startAt]) || test(row.Cells[endAt])
		})
	})
	dates.ShownOrder = &f.ShownOrder
	attempts := make([]moodleAttempt, len(rows))
	for i, row := range rows {
		m := &attempts[i]
		if m.submission = row; m.Err == nil && !cell.HasDigit(row.Cells[startAt]) && !cell.HasDigit(row.Cells[endAt]) {
			m.Err = schema.ErrSkip // an average, or a student who never began
		}
		if m.Err != nil {
			continue
		}
		m.student, m.time = row.Cells[1]+" "+row.Cells[0], inEnglish(row.Cells[startAt])
		switch {
		case idAt >= 0 && !cell.Label.IsMissing(row.Cells[idAt]):
			m.student = row.Cells[idAt]
		case i > 0 && slices.Equal(row.Cells[:2], rows[i-1].Cells[:2]) && m.time == attempts[i-1].time:
			m.student = attempts[i-1].student // of an attempt's tries, only the first has it
		}
		start, _, err := dates.ParseTime(m.time)
		switch {
		case errors.Is(err, cell.ErrAmbiguousDate):
			return nil, format.ErrorAt(row.Line, "%w", err)
		case err != nil:
			m.Err = fmt.Errorf("%q can't be read as a time; download the report with Moodle set to English",
				header[startAt])
			continue
		case !cell.HasDigit(row.Cells[endAt]):
			m.Err = schema.ErrSkip // unfinished
		}
		m.start = start.Format("2006-01-02 15:04")
		m.key = m.start + " " + strings.Join(digitRun.FindAllString(row.Cells[durationAt], -1), ".")
	}
	return attempts, nil
}

// findStudent gives the column of e-mail addresses, or else of user names or id numbers, or -1.
func (h *moodleHeader) findStudent(header []string, rows []submission) int {
	found := -1
	for at := h.state - 1; at >= 2; at-- {
		if slices.ContainsFunc(rows, func(row submission) bool { return strings.Contains(row.Cells[at], "@") }) {
			return at
		}
		if cell.IsListed("username idnumber anmeldename idnummer matrikelnummer", cell.Fold(header[at])) {
			found = at
		}
	}
	return found
}

// Moodle names a download "course-quiz-report"; browsers and people add to that.
var moodleFileName = regexp.MustCompile(`(?i)^(?:copy of )?(.*\pL.*-.+|.+-.*\pL.*)-` +
	`(?:grades|responses|bewertung(?:en)?|antworten|notes|réponses|calificaciones|respuestas|valutazioni|` +
	`risposte|notas|respostas|cijfers|antwoorden)\PL`)

// UnnamedQuiz begins the name that is made up for a quiz whose file Moodle did not name.
const UnnamedQuiz = "quiz of "

// moodleQuizName comes from the file's name if Moodle gave it, or else from the first attempt,
// which stays the first in a later download.
func moodleQuizName(file string, attempts []moodleAttempt) string {
	if parts := moodleFileName.FindStringSubmatch(cell.Tidy(path.Base(file)) + "."); parts != nil {
		return parts[1]
	}
	var first moodleAttempt
	for _, m := range attempts {
		if m.start != "" && (first.start == "" || m.start+m.student < first.start+first.student) {
			first = m
		}
	}
	return UnnamedQuiz + first.start + " #" + digest(first.student)[:4]
}

// stackMark finds each part's share of its marks in a STACK response; "!" is a part left unanswered.
var stackMark = regexp.MustCompile(`; \w+: (?:# = ([\d.]+)|!(?:;|$))`)

func (h *moodleHeader) response(row moodleAttempt, q moodleQuestion, quizName string) response {
	field := func(at int) string {
		if at <= 0 || row.Cells[at] == "-" || row.Cells[at] == "'-" {
			return ""
		}
		return row.Cells[at]
	}
	r := response{
		line: row.Line, student: row.student, time: row.time, event: row.key + " Q" + q.number,
		item: quizName + " / Q" + q.number, maximum: q.maximum,
		text: field(q.response), prompt: field(q.prompt), ideal: field(q.ideal),
	}
	r.question = r.item
	mark := field(q.mark)
	if r.text == "" && mark == "" {
		r.err, r.isBlank = schema.ErrSkip, true
	}
	if parts := stackMark.FindAllStringSubmatch(r.text, -1); parts != nil {
		earned := 0.0
		for _, part := range parts {
			share, _ := parseMark(part[1])
			earned += max(0, min(share, 1))
		}
		r.correct = cell.FormatNumber(earned / float64(len(parts))) // the report does not weigh the parts
	} else if q.mark == 0 && len(h.questions) == 1 { // the quiz's grade is this question's
		mark, r.maximum = field(h.grade), h.total
	}
	if cell.HasDigit(mark) { // and not "Requires grading"
		r.points = markText(strings.TrimPrefix(mark, "'"))
	}
	return r
}

// markBlanks gives no marks for a question that a finished attempt left blank, where the report marks that question.
// A blank try of a question that the attempt went on to answer stays skipped.
func markBlanks(responses []response) {
	isMarked, isTried := map[string]bool{}, map[[2]string]bool{}
	for _, r := range responses {
		if r.err == nil {
			isMarked[r.item], isTried[[2]string{r.student, r.event}] = isMarked[r.item] || r.correct != "", true
		}
	}
	for i, r := range responses {
		if key := [2]string{r.student, r.event}; r.isBlank && !isTried[key] {
			if r.maximum != "" {
				responses[i].points, responses[i].err = "0", nil
			} else if isMarked[r.item] {
				responses[i].correct, responses[i].err = "0", nil
			}
			isTried[key] = true
		}
	}
}

// numberMoodleTries counts back from an attempt's last try, which is the one that every report shows.
func numberMoodleTries(responses []response) {
	later := map[[2]string]int{}
	for i, r := range slices.Backward(responses) {
		if r.err == nil {
			key := [2]string{r.student, r.event}
			responses[i].event = "moodle-" + digest(r.student, r.event, strconv.Itoa(later[key]))
			responses[i].answer = responses[i].event
			later[key]++
		}
	}
}

// partRandomQuestions gives each text a question of its own, where one number was drawn from several.
func partRandomQuestions(responses []response) {
	prompts, isRandom := map[string]string{}, map[string]bool{}
	for _, r := range responses {
		if r.prompt != "" {
			prompts[r.item] = cmp.Or(prompts[r.item], r.prompt)
			isRandom[r.item] = isRandom[r.item] || prompts[r.item] != r.prompt
		}
	}
	for i, r := range responses {
		if isRandom[r.item] {
			responses[i].question += " #" + digest(r.prompt)[:6]
		}
	}
}
