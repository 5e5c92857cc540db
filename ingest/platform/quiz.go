package platform

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/zeebo/xxh3"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/schema"
)

// A quiz report has a row per submission and columns per question. It is held in memory, since what
// a column means shows only in the whole of it.
const (
	maxQuizCells = 2_000_000
	maxQuizBytes = 256 << 20
)

// submission is one row of a quiz report: one student taking the quiz once. Its cells are tidy, and as many as
// the header's.
type submission = format.Row

func readSubmissions(table format.Table, isHeader func([]string) bool) (submissions []submission, err error) {
	header, size := cell.Map(table.Header, cell.Tidy), 0
	err = table.Rows(func(row format.Row) error {
		cells := make([]string, len(header))
		for i, text := range row.Cells[:min(len(row.Cells), len(header))] {
			cells[i], size = cell.Tidy(text), size+len(text)
		}
		switch {
		case row.Err != nil:
		case cell.IsBlank(row.Cells) || slices.Equal(cells[1:], header[1:]): // the first may carry a byte-order mark
			row.Err = schema.ErrSkip
		case isHeader(row.Cells):
			return format.ErrorAt(row.Line, "%w", schema.ErrOtherHeader)
		}
		submissions = append(submissions, submission{Cells: cells, Line: row.Line, Err: row.Err})
		if size > maxQuizBytes || len(submissions)*len(header) > maxQuizCells {
			return fmt.Errorf("a quiz report may hold %d cells and %d MB; download it a group at a time",
				maxQuizCells, maxQuizBytes>>20)
		}
		return nil
	})
	return submissions, err
}

// response is what one submission holds for one question, or a submission that can't be used.
type response struct {
	line int
	err  error

	student, time      string
	position, event    string // tell a student's tries at an item apart
	item               string
	points, maximum    string
	correct            string // where the report judges without points
	answer, question   string // their ids
	part               string // tells apart a quiz's questions that have one text
	text, rater        string
	prompt, ideal      string
	isWritten, isRated bool
	isAwaited          bool // the report says that it is not marked yet
	isBlank            bool // a finished submission left the question unanswered
}

var quizHeaders = map[string][]string{
	"logs":    {"student_id", "item_id", "answered_at", "position", "event_id", "correct", "score", "max_score"},
	"answers": {"answer_id", "question_id", "student_id", "answered_at", "text"},
	"ratings": {"answer_id", "score", "rater_id"},
	"script":  {"question_id", "kind", "text", "max_score"},
}

// responsesTo gives a submission's response to each question, or else one that holds its error.
func responsesTo[Q any](row submission, questions []Q, respond func(Q) response) []response {
	if row.Err != nil {
		return []response{{line: row.Line, err: row.Err}}
	}
	return cell.Map(questions, respond)
}

// quizTable gives a report's responses as the rows of one folder.
func quizTable(folder string, responses []response) format.Table {
	return format.Table{Header: quizHeaders[folder], Rows: func(visit format.Visit) error {
		scripted := map[[3]string]bool{}
		for _, r := range responses {
			if err := visit.Several(r.line, r.rows(folder, scripted), r.err); err != nil {
				return err
			}
		}
		return nil
	}}
}

// rows leaves out the script's rows that were given before, which it knows by question, kind and text.
func (r response) rows(folder string, scripted map[[3]string]bool) (rows [][]string) {
	switch {
	case r.err != nil:
	case folder == "logs":
		return [][]string{{r.student, r.item, r.time, r.position, r.event, r.correct, r.points, r.maximum}}
	case folder == "answers" && r.isWritten:
		return [][]string{{r.answer, r.question, r.student, r.time, r.text}}
	case folder == "ratings" && r.isRated:
		return [][]string{{r.answer, r.rating(), r.rater}}
	case folder == "script" && r.isWritten:
		for _, key := range [][3]string{{r.question, "question", r.prompt}, {r.question, "ideal", r.ideal}} {
			if !scripted[key] && (key[2] != "" || key[1] == "question" && r.maximum != "") {
				scripted[key] = true
				rows = append(rows, append(key[:], r.maximum))
			}
		}
	}
	return rows
}

// rating states its maximum, as the script's may be another. Extra credit is full marks, and a penalty none.
func (r response) rating() string {
	points, hasPoints := parseMark(r.points)
	if maximum, _ := parseMark(r.maximum); hasPoints && maximum > 0 {
		return cell.FormatNumber(max(0, min(points, maximum))) + "/" + cell.FormatNumber(maximum)
	}
	return r.points
}

// markedItems are those for which somebody has a mark other than 0.
func markedItems(responses []response) map[string]bool {
	isMarked := map[string]bool{}
	for _, r := range responses {
		isMarked[r.item] = isMarked[r.item] || r.points != "" && !r.isZero()
	}
	return isMarked
}

func (r response) isZero() bool {
	points, isNumber := parseMark(r.points)
	return isNumber && points == 0
}

// digest makes an id that shows nothing of its parts.
func digest(parts ...string) string {
	return fmt.Sprintf("%016x", xxh3.HashString(strings.Join(parts, "\x00")))
}

// parseMark reads points as quiz reports write them, which is never with a mark between thousands.
func parseMark(text string) (float64, bool) { return cell.ParseNumber(markText(text)) }

func markText(text string) string { return strings.Replace(text, ",", ".", 1) }

// Matching, gap-filling, several ticked choices and STACK, as the platforms spell them.
var structuredResponse = regexp.MustCompile(
	`=>|\s->\s.*;|^[^.]*\pL ?,[\pL>]|^\pL+ 1: .*; \pL+ 2: |\[(score|valid|invalid)\]`)

// markWritten finds the questions that students answer in their own words, for reports that name
// no question types: the sentences given are mostly unlike each other, or too many to be choices.
func markWritten(responses []response) {
	const maxChoices = 10
	given, sentences := map[string]int{}, map[string]map[string]bool{}
	for _, r := range responses {
		if r.text == "" {
			continue
		}
		if given[r.item]++; sentences[r.item] == nil {
			sentences[r.item] = map[string]bool{}
		}
		if isSentence(r.text) && !structuredResponse.MatchString(r.text) && !isChoice(r) {
			sentences[r.item][r.text] = true
		}
	}
	for i, r := range responses {
		n := len(sentences[r.item])
		responses[i].isWritten = n > maxChoices || 2*n > given[r.item]
	}
}

// isSentence asks for three words or, in a script without spaces, six characters.
func isSentence(text string) bool {
	unspaced := 0
	for _, r := range text {
		if r >= 0xe00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) {
			unspaced++
		}
	}
	return unspaced >= 6 || len(strings.Fields(text)) >= 3
}

// isChoice relies on Moodle's listing the choices after the question, as "Why? : this; that".
func isChoice(r response) bool {
	first, _, _ := strings.Cut(r.text, ";")
	first = strings.TrimSpace(first)
	return strings.Contains(r.prompt, ": "+first) || strings.Contains(r.prompt, "; "+first)
}
