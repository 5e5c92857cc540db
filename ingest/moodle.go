package ingest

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
)

// moodle is a quiz's Grades report, with a mark for each question, or its Responses report.
var moodle = &platform{
	name:      "Moodle quiz report",
	folders:   quizFolders,
	hasHeader: isMoodleHeader,
	fromTable: openMoodle,
}

func openMoodle(s source, table container) (container, error) {
	header := each(table.header(), tidy)
	h := parseMoodleHeader(header)
	rows, err := readSittings(table, isMoodleHeader)
	if err != nil {
		return nil, err
	}
	sittings, err := h.identify(s, header, rows)
	if err != nil {
		return nil, err
	}
	name := moodleQuizName(s.name, sittings)
	s.uses("item_id", fmt.Sprintf("%q", name), "the question's number")
	s.uses("question_id", fmt.Sprintf("%q", name), "the question's number")

	var responses []response
	for _, row := range sittings {
		if row.err != nil {
			responses = append(responses, response{line: row.line, err: row.err})
			continue
		}
		for _, q := range h.questions {
			responses = append(responses, h.response(row, q, name))
		}
	}
	if s.folder == "logs" {
		markBlanks(responses)
	}
	numberMoodleTries(responses)

	if h.questions[0].mark > 0 {
		s.format = "Moodle Grades report"
		if s.folder == "answers" {
			return nil, errors.New("a Moodle Grades report holds no answers; put it in data/ratings, and the Responses report here")
		}
		for i := range responses { // any question may be a written one
			responses[i].isWritten, responses[i].isRated = true, true
		}
		return newQuiz(s, responses), nil
	}

	s.format = "Moodle Responses report"
	markWritten(responses)
	partRandomQuestions(responses)
	for i, r := range responses {
		responses[i].isRated = r.isWritten
	}
	isUsable := func(r response) bool { return r.err == nil }
	isMarked := func(r response) bool { return r.maximum != "" || r.correct != "" }
	if isListed("logs ratings", s.folder) && slices.ContainsFunc(responses, isUsable) && !slices.ContainsFunc(responses, isMarked) {
		return nil, errors.New("this Moodle Responses report marks no question; put it in data/answers and data/script, and the Grades report here")
	}
	return newQuiz(s, responses), nil
}

// moodleSitting is a row, and what tells it from others in any download: Moodle gives it no id.
type moodleSitting struct {
	sitting
	student, time string
	start         string // to the minute
	key           string // the start and the duration
}

func (h *moodleHeader) identify(s source, header []string, rows []sitting) ([]moodleSitting, error) {
	startAt, endAt, durationAt := h.state+1, h.state+2, h.state+3
	idAt := h.findStudent(header, rows)
	s.uses("answered_at", header[startAt])
	if s.uses("student_id", header[1], header[0]); idAt >= 0 {
		s.uses("student_id", header[idAt])
	}
	dates := calendar{zone: time.UTC, order: s.DateOrder, findOrder: func() (order string) {
		for _, row := range rows {
			order = cmp.Or(order, orderShown(row.cells[startAt]), orderShown(row.cells[endAt]))
		}
		return order
	}}

	sittings := make([]moodleSitting, len(rows))
	for i, row := range rows {
		m := &sittings[i]
		if m.sitting = row; m.err == nil && !hasDigit(row.cells[startAt]) && !hasDigit(row.cells[endAt]) {
			m.err = errSkip // an average, or a student who never began
		}
		if m.err != nil {
			continue
		}
		m.student, m.time = row.cells[1]+" "+row.cells[0], inEnglish(row.cells[startAt])
		switch {
		case idAt >= 0 && !label.isMissing(row.cells[idAt]):
			m.student = row.cells[idAt]
		case i > 0 && slices.Equal(row.cells[:2], rows[i-1].cells[:2]) && m.time == sittings[i-1].time:
			m.student = sittings[i-1].student // of a sitting's tries, only the first has it
		}
		start, _, err := dates.parseTime(m.time)
		switch {
		case errors.Is(err, errAmbiguousDate):
			return nil, lineError{err, row.line}
		case err != nil:
			m.err = badRow(fmt.Sprintf("%q can't be read as a time; download the report with Moodle set to English", header[startAt]))
			continue
		case !hasDigit(row.cells[endAt]):
			m.err = errSkip // unfinished
		}
		m.start = start.Format("2006-01-02 15:04")
		m.key = m.start + " " + strings.Join(digitRun.FindAllString(row.cells[durationAt], -1), ".")
	}
	return sittings, nil
}

// findStudent gives the column of e-mail addresses, or else of user names or id numbers, or -1.
func (h *moodleHeader) findStudent(header []string, rows []sitting) int {
	found := -1
	for at := h.state - 1; at >= 2; at-- {
		if slices.ContainsFunc(rows, func(row sitting) bool { return strings.Contains(row.cells[at], "@") }) {
			return at
		}
		if isListed("username idnumber anmeldename idnummer matrikelnummer", fold(header[at])) {
			found = at
		}
	}
	return found
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

// Moodle names a download "course-quiz-report"; browsers and people add to that.
var moodleFileName = regexp.MustCompile(`(?i)^(?:copy of )?(.*\pL.*-.+|.+-.*\pL.*)-(?:grades|responses|bewertung(?:en)?|antworten|notes|réponses|` +
	`calificaciones|respuestas|valutazioni|risposte|notas|respostas|cijfers|antwoorden)\PL`)

const unnamedQuiz = "quiz of "

// moodleQuizName comes from the file's name if Moodle gave it, or else from the first sitting,
// which stays the first in a later download.
func moodleQuizName(file string, sittings []moodleSitting) string {
	if parts := moodleFileName.FindStringSubmatch(tidy(path.Base(file)) + "."); parts != nil {
		return parts[1]
	}
	var first moodleSitting
	for _, m := range sittings {
		if m.start != "" && (first.start == "" || m.start+m.student < first.start+first.student) {
			first = m
		}
	}
	return unnamedQuiz + first.start + " #" + digest(first.student)[:4]
}

// stackMark finds each part's share of its marks in a STACK response; "!" is a part left unanswered.
var stackMark = regexp.MustCompile(`; \w+: (?:# = ([\d.]+)|!(?:;|$))`)

func (h *moodleHeader) response(row moodleSitting, q moodleQuestion, quizName string) response {
	field := func(at int) string {
		if at <= 0 || row.cells[at] == "-" || row.cells[at] == "'-" {
			return ""
		}
		return row.cells[at]
	}
	r := response{
		line: row.line, student: row.student, time: row.time, event: row.key + " Q" + q.number, item: quizName + " / Q" + q.number,
		text: field(q.response), prompt: field(q.prompt), ideal: field(q.ideal), maximum: q.maximum,
	}
	r.question = r.item
	mark := field(q.mark)
	if r.text == "" && mark == "" {
		r.err, r.isBlank = errSkip, true
	}
	if parts := stackMark.FindAllStringSubmatch(r.text, -1); parts != nil {
		earned := 0.0
		for _, part := range parts {
			share, _ := parseMark(part[1])
			earned += max(0, min(share, 1))
		}
		r.correct = formatMark(earned / float64(len(parts))) // the report does not weigh the parts
	} else if q.mark == 0 && len(h.questions) == 1 { // the quiz's grade is this question's
		mark, r.maximum = field(h.grade), h.total
	}
	if hasDigit(mark) { // and not "Requires grading"
		r.points = markText(strings.TrimPrefix(mark, "'"))
	}
	return r
}

// markBlanks gives no marks for a question that a finished sitting left blank, where the report marks that question.
// A blank try of a question that the sitting went on to answer stays skipped.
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

// numberMoodleTries counts back from a sitting's last try, which is the one that every report shows.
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
