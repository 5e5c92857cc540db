package platform

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/schema"
)

// form is a sheet with a row for each submission and a column for each question's responses, as Google Forms and
// Microsoft Forms give. A quiz has two more columns for each question, with its points and its feedback.
type form struct {
	vendor    string
	header    []string
	timeAt    int
	totalAt   int
	questions []formQuestion
	about     []int // the columns that may name the student
}

type formQuestion struct {
	name         string
	text, points int // their places; points is -1 outside a quiz
}

const timeHeadings = "timestamp horodateur zeitstempel marcatemporal carimbodedatahora starttime startzeit heurededébut"

var (
	googlePart    = regexp.MustCompile(`(?s)^(.*) \[([^\[\]]+)\]$`)
	microsoftPart = regexp.MustCompile(`(?s)^(\pL+) [-–] (.+)$`)
	asksWho       = regexp.MustCompile(`^(?:(?:please)?(?:whatis|whats|enter|write|type|select))?(?:your|students?)?(.+)$`)
)

const (
	wordsForPoints   = "score points punktzahl punkte puntuación puntos pontuação pontos punteggio punti punten"
	wordsForFeedback = "feedback commentaires comentarios comentários"
	formBookkeeping  = "totalscore totalpoints score quizfeedback lastmodifiedtime gradepostedtime starttime completiontime"
)

// parseForm finds the questions under any header.
func parseForm(header []string) *form {
	folded := cell.Map(header, cell.Fold)
	m := &form{
		vendor: WrittenAnswers, header: header, timeAt: findHeading(folded, timeHeadings+" "+dateHeadings),
		totalAt: findHeading(folded, "totalscore totalpoints score"),
	}
	isMicrosoft := len(header) > 4 && folded[0] == "id" && m.timeAt == 1
	if isMicrosoft {
		m.vendor = MicrosoftForms
	} else if m.timeAt == 0 && cell.IsListed(timeHeadings, folded[0]) {
		m.vendor = GoogleForms
	}
	var scores []formQuestion
	for at, heading := range header {
		name, part := "", ""
		if parts := googlePart.FindStringSubmatch(heading); parts != nil {
			name, part = parts[1], cell.Fold(parts[2])
		} else if parts := microsoftPart.FindStringSubmatch(heading); parts != nil {
			name, part = parts[2], cell.Fold(parts[1])
		}
		switch {
		case cell.IsListed(wordsForFeedback, part):
		case cell.IsListed(wordsForPoints, part):
			scores = append(scores, formQuestion{name, -1, at})
		case isMicrosoft && at < 3 || at == m.timeAt || heading == "" || cell.IsListed(formBookkeeping, folded[at]):
		case asksAboutStudent(heading):
			m.about = append(m.about, at)
		default:
			m.questions = append(m.questions, formQuestion{heading, at, -1})
		}
	}
	for _, score := range scores {
		if i := slices.IndexFunc(m.questions, func(q formQuestion) bool {
			return q.points < 0 && strings.EqualFold(oneLine(q.name), oneLine(score.name))
		}); i >= 0 {
			m.questions[i].points = score.points
		} else if !asksAboutStudent(score.name) { // its responses were cut out
			m.questions = append(m.questions, score)
		}
	}
	seen := map[string]int{}
	for i, q := range m.questions {
		name := oneLine(q.name)
		if seen[name]++; seen[name] > 1 {
			name += " #" + strconv.Itoa(seen[name])
		}
		m.questions[i].name = name
	}
	return m
}

// asked gives what a question such as "What is your name?" asks for.
func asked(heading string) string {
	if parts := asksWho.FindStringSubmatch(cell.Fold(heading)); parts != nil && !isAboutStudent(heading) {
		return strings.Replace(parts[1], "firstandlastname", "name", 1)
	}
	return cell.Fold(heading)
}

func asksAboutStudent(heading string) bool { return isAboutStudent(asked(heading)) }

func (m *form) isQuiz() bool {
	return slices.ContainsFunc(m.questions, func(q formQuestion) bool { return q.points >= 0 })
}

// findFormHeader gives the place of the header among a sheet's first rows, or -1 if the sheet is no form.
func findFormHeader(f *format.File, top []format.Row) int {
	return slices.IndexFunc(top, func(row format.Row) bool {
		m := parseForm(row.Cells)
		if m.isQuiz() && (m.timeAt >= 0 || len(m.about) > 0) {
			return true
		}
		l := f.Folder.Match(row.Cells, nil)
		isAsked := slices.ContainsFunc(m.questions, func(q formQuestion) bool {
			_, maximum := splitHeading(q.name)
			return maximum == "" && (isSentence(q.name) || strings.HasSuffix(q.name, "?"))
		})
		isScripted := slices.ContainsFunc(m.questions, func(q formQuestion) bool { return f.Script.Find(q.name) != "" })
		isLong := max(l.Place("text"), l.Place("answer_id"), l.Place("question_id"), l.Place("item_id")) >= 0
		if f.Home == schema.Answers {
			return (m.vendor != WrittenAnswers || len(m.about) > 0) && (isAsked || isScripted) && !isLong
		}
		if m.vendor == MicrosoftForms || m.vendor == GoogleForms && m.totalAt > 0 && m.totalAt <= 2 && !isLong {
			return true // a number under one of its questions is a response
		}
		at, _ := findGradebookHeader(f.Options, top)
		return m.vendor != WrittenAnswers && (isAsked || isScripted) && (at < 0 || !holdsMarks(m, top[at+1:]))
	})
}

// holdsMarks reports whether most of what stands under the questions is marks, and not responses.
func holdsMarks(m *form, rows []format.Row) bool {
	balance := 0
	for _, row := range rows {
		for _, q := range m.questions {
			if _, _, ok := readMark(cell.At(row.Cells, q.text)); ok {
				balance++
			} else if !isUnmarked(cell.At(row.Cells, q.text)) {
				balance--
			}
		}
	}
	return balance > 0
}

func readForms(f *format.File, sheets []format.Sheet) (format.Table, error) {
	f.HasOwnHeader = true
	var responses []response
	for _, sheet := range sheets {
		at := findFormHeader(f, topOf(sheet))
		if at < 0 {
			for _, row := range sheet.Rows {
				responses = append(responses, response{line: row.Line, err: schema.ErrSkip})
			}
			continue
		}
		m := parseForm(sheet.Rows[at].Cells)
		f.Format = m.vendor
		some, err := m.read(f, sheetName(f.Name, sheet.Name), sheet.Rows[at+1:], sheet.IsText)
		if err != nil {
			if _, hasLine := errors.AsType[format.LineError](err); !hasLine {
				err = format.ErrorAt(sheet.Rows[at].Line, "%w", err)
			}
			return format.Table{}, err
		}
		responses = append(responses, some...)
	}
	return quizTable(f.Folder.Name, responses), nil
}

// findStudent takes the first column that names anybody: the one in the settings, the address, an id or a name.
func (m *form) findStudent(f *format.File, rows []format.Row) (person, error) {
	names := make([]string, len(m.header))
	for _, at := range m.about {
		if slices.ContainsFunc(rows, func(row format.Row) bool { return !isNobody(cell.At(row.Cells, at)) }) {
			names[at] = asked(m.header[at])
		}
	}
	p := findPerson(f.Options, names)
	if at := findHeading(names, loginHeadings); at >= 0 && m.vendor != WrittenAnswers {
		p.id = at // the platform vouches for it, where an id is typed
	}
	if mapped := f.Columns[f.Home.Name]["student_id"]; mapped != "" && cell.HasAll(m.header, mapped) {
		p.id = cell.Find(m.header, mapped)
		m.questions = slices.DeleteFunc(m.questions, func(q formQuestion) bool { return q.text == p.id })
	}
	if !p.isFound() && len(rows) > 0 {
		return p, fmt.Errorf("no column names the student; have the form collect e-mail addresses, or name the column "+
			"under input.columns.%s.student_id in tracebook.yaml", f.Home.Name)
	}
	return p, nil
}

func isNobody(text string) bool {
	return text == "" || cell.IsListed("anonymous anonym anonyme anónimo", text)
}

func (m *form) read(f *format.File, quiz string, rows []format.Row, isText bool) (responses []response, err error) {
	p, err := m.findStudent(f, rows)
	if err != nil {
		return nil, err
	}
	if f.Home == schema.Logs && !m.isQuiz() && m.totalAt >= 0 && slices.ContainsFunc(rows, func(row format.Row) bool {
		return cell.HasDigit(cell.At(row.Cells, m.totalAt))
	}) {
		return nil, errors.New("this sheet has each student's total, and no mark for any question; download the responses " +
			"from the form itself or, for its written answers alone, move this file to data/answers")
	}
	f.Uses("student_id", p.of(m.header))
	f.Uses("answered_at", cell.At(m.header, m.timeAt))
	sittings, needed := newSittings(f, rows, m.timeAt), 0
	for _, q := range m.questions {
		needed = max(needed, q.points+1)
	}
	for _, row := range rows {
		student := p.of(row.Cells)
		if p.id >= 0 && strings.Contains(student, "@") {
			student = strings.ToLower(student)
		}
		switch {
		case row.Err != nil:
		case slices.Equal(row.Cells, m.header), count(row.Cells, isEmpty) >= len(row.Cells)-1,
			!cell.HasDigit(cell.At(row.Cells, m.timeAt)) && kindOfRow(cmp.Or(student, row.Cells[0])) != studentRow:
			row.Err = schema.ErrSkip
		case student == p.of(m.header):
			return nil, format.ErrorAt(row.Line, "%w", schema.ErrOtherHeader)
		case isText && checkWidth(row.Cells, m.header, needed) != nil:
			row.Err = checkWidth(row.Cells, m.header, needed)
		case isNobody(student):
			row.Err = fmt.Errorf("%s names no student", quoted(p.of(m.header)))
		}
		event := ""
		if row.Err == nil {
			if event, row.Err = sittings.identify(row, student, quiz); errors.Is(row.Err, cell.ErrAmbiguousDate) {
				return nil, format.ErrorAt(row.Line, "%w", row.Err)
			}
		}
		responses = append(responses, responsesTo(row, m.questions, func(q formQuestion) response {
			r := response{
				line: row.Line, student: student, time: cell.At(row.Cells, m.timeAt), event: event, prompt: q.name,
				item: quiz + QuizSeparator + q.name, text: cell.At(row.Cells, q.text),
			}
			r.points, r.maximum = splitPoints(cell.At(row.Cells, q.points))
			return r
		})...)
	}
	return responses, settleSittings(f, responses, markWritten)
}

// splitPoints reads "1.00 / 2", or a bare number. Google writes "-- / 2" until the answer is marked.
func splitPoints(text string) (points, maximum string) {
	points, maximum, _ = strings.Cut(text, "/")
	if points = strings.TrimSpace(points); isUnmarked(points) {
		points = ""
	}
	return markText(points), markText(strings.TrimSpace(maximum))
}

// sittings gives each submission an id that is the same in any download, under any name.
type sittings struct {
	dates  *cell.Calendar
	timeAt int
	seen   map[string][][]string
}

// sittingEvent begins those ids. The macro is_in_form relies on it.
const sittingEvent = "form-"

func newSittings(f *format.File, rows []format.Row, timeAt int) *sittings {
	dates := cell.NewCalendar(time.UTC, f.DateOrder, func(test func(string) bool) bool {
		return slices.ContainsFunc(rows, func(row format.Row) bool { return test(cell.At(row.Cells, timeAt)) })
	})
	dates.ShownOrder = &f.ShownOrder
	return &sittings{dates, timeAt, map[string][][]string{}}
}

// identify goes by the minute, since a spreadsheet drops seconds. With no time of day, it goes by the quiz too.
func (s *sittings) identify(row format.Row, student, quiz string) (string, error) {
	when := quiz
	if written := cell.At(row.Cells, s.timeAt); written != "" {
		at, _, err := s.dates.ParseTime(written)
		if errors.Is(err, cell.ErrNoTime) {
			return "", errors.New("its time can't be read; expected one such as 2026-03-14 09:30:00")
		} else if err != nil {
			return "", err
		}
		if when = at.Format("2006-01-02 15:04"); cell.IsMidnight(at) {
			when += quiz
		}
	}
	key := digest(student, when)
	nth := slices.IndexFunc(s.seen[key], func(cells []string) bool { return slices.Equal(cells, row.Cells) })
	if nth < 0 {
		nth, s.seen[key] = len(s.seen[key]), append(s.seen[key], row.Cells)
	}
	return sittingEvent + digest(key, strconv.Itoa(nth)), nil
}

// settleSittings gives the responses their maxima, finds the written ones and their questions in the script, and tells
// check of each question.
func settleSittings(f *format.File, responses []response, findWritten func([]response)) error {
	best, questions := map[string]float64{}, map[string]string{}
	for _, r := range responses {
		if points, ok := parseMark(r.points); ok && r.err == nil {
			best[r.item] = max(best[r.item], points)
		}
	}
	findWritten(responses)
	hasUse, isTold := len(responses) == 0, map[string]bool{}
	for i := range responses {
		r := &responses[i]
		if r.err != nil {
			hasUse = hasUse || !errors.Is(r.err, schema.ErrSkip)
			continue
		}
		if _, isKnown := questions[r.item]; !isKnown {
			questions[r.item] = f.Script.Find(r.prompt)
		}
		r.question, r.answer = cmp.Or(questions[r.item], r.item), r.event+"-"+digest(cell.Fold(r.prompt), r.part)[:8]
		r.isWritten = r.isWritten || questions[r.item] != ""
		source := "as the export states"
		top, isMarked := best[r.item]
		if maximum, isSet := statedMaximum(f, r.item, r.maximum != "" || !isMarked); isSet {
			r.maximum, source = cell.FormatNumber(maximum), "input.max_scores"
		} else if r.maximum == "" && isMarked && f.Folder == schema.Logs { // on no other scale is a guess good enough
			r.maximum, source = cell.FormatNumber(cmp.Or(top, 1)), bestMark
		}
		outOf, _ := parseMark(r.maximum)
		isScored := outOf > 0 || r.maximum == "" && isMarked
		if r.isRated = r.isWritten && isScored && r.text != ""; !isScored {
			r.points, r.maximum = "", ""
		}
		if hasUse = hasUse || isScored || r.isWritten; !isTold[r.item] {
			isTold[r.item] = true
			noteQuestion(f, r, isScored, source)
		}
		if r.text == "" && f.Folder != schema.Logs {
			r.err = schema.ErrSkip
		}
	}
	if !hasUse && len(isTold) > 0 {
		return errors.New("no question has marks or written answers; add a question to data/script, in the words of its " +
			"heading, to have short answers graded")
	}
	return nil
}

func noteQuestion(f *format.File, r *response, isScored bool, source string) {
	switch {
	case f.Folder == schema.Logs && isScored:
		f.Note("question", fmt.Sprintf("%q, out of %s (%s)", r.item, r.maximum, source))
	case f.Folder == schema.Logs && !r.isWritten:
		f.Note("not used", quoted(r.prompt)+", which has no marks")
	case f.Folder != schema.Answers:
	case r.isWritten && r.question != r.item:
		f.Note("question", fmt.Sprintf("%s is %q in the script", quoted(r.prompt), r.question))
	case r.isWritten:
		f.Note("question", fmt.Sprintf("%q, which the script lacks", r.item))
	case f.Home == schema.Answers:
		f.Note("not used", quoted(r.prompt)+", which is not in the script and has no written answers")
	}
}
