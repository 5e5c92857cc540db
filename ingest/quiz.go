package ingest

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/zeebo/xxh3"
)

// A quiz report has a row per sitting and columns per question. It is held in memory, since what
// a column means shows only in the whole of it.
const (
	quizFolders  = "logs answers ratings script"
	maxQuizCells = 2_000_000
	maxQuizBytes = 256 << 20
)

// sitting is one row of a quiz report: one student taking the quiz once.
type sitting struct {
	cells []string // tidy, and as many as the header's
	line  int
	err   error // errSkip or a badRow
}

func readSittings(table container, isHeader func([]string) bool) ([]sitting, error) {
	header := each(table.header(), tidy)
	var sittings []sitting
	for size := 0; size <= maxQuizBytes && len(sittings)*len(header) <= maxQuizCells; {
		cells, line, err := table.next()
		if errors.Is(err, io.EOF) {
			return sittings, nil
		} else if err != nil && !isOfRow(err) {
			return nil, err
		}
		row := sitting{make([]string, len(header)), line, err}
		for i, text := range cells[:min(len(cells), len(header))] {
			row.cells[i] = tidy(text)
			size += len(text)
		}
		switch {
		case err != nil:
		case isBlank(cells) || slices.Equal(row.cells[1:], header[1:]): // the first may carry a byte-order mark
			row.err = errSkip
		case isHeader(cells):
			return nil, lineError{errOtherHeader, line}
		}
		sittings = append(sittings, row)
	}
	return nil, fmt.Errorf("a quiz report may hold %d cells and %d MB; download it a group at a time", maxQuizCells, maxQuizBytes>>20)
}

// response is what one sitting holds for one question, or a sitting that can't be used.
type response struct {
	line int
	err  error

	student, time      string
	position, event    string // tell a student's tries at an item apart
	item               string
	points, maximum    string
	correct            string // where the report judges without points
	answer, question   string // their ids
	text               string
	prompt, ideal      string
	isWritten, isRated bool
	isBlank            bool // a finished sitting left the question unanswered
}

var quizHeaders = map[string][]string{
	"logs":    {"student_id", "item_id", "answered_at", "position", "event_id", "correct", "score", "max_score"},
	"answers": {"answer_id", "question_id", "student_id", "answered_at", "text"},
	"ratings": {"answer_id", "score"},
	"script":  {"question_id", "kind", "text", "max_score"},
}

// quiz gives a report's responses as the rows of one folder.
type quiz struct {
	folder    string
	responses []response
	pending   [][]string
	line      int
	scripted  map[[3]string]bool // by question, kind and text
}

func newQuiz(s source, responses []response) *quiz {
	return &quiz{folder: s.folder, responses: responses, scripted: map[[3]string]bool{}}
}

func (q *quiz) header() []string { return quizHeaders[q.folder] }

func (q *quiz) next() ([]string, int, error) {
	if len(q.pending) == 0 {
		if len(q.responses) == 0 {
			return nil, q.line, io.EOF
		}
		r := q.responses[0]
		q.responses, q.line = q.responses[1:], r.line
		if r.err != nil {
			return nil, q.line, r.err
		}
		if q.pending = q.rows(r); len(q.pending) == 0 {
			return nil, q.line, errSkip
		}
	}
	row := q.pending[0]
	q.pending = q.pending[1:]
	return row, q.line, nil
}

func (q *quiz) rows(r response) (rows [][]string) {
	switch {
	case q.folder == "logs":
		return [][]string{{r.student, r.item, r.time, r.position, r.event, r.correct, r.points, r.maximum}}
	case q.folder == "answers" && r.isWritten:
		return [][]string{{r.answer, r.question, r.student, r.time, r.text}}
	case q.folder == "ratings" && r.isRated:
		return [][]string{{r.answer, r.points}}
	case q.folder == "script" && r.isWritten:
		for _, key := range [][3]string{{r.question, "question", r.prompt}, {r.question, "ideal", r.ideal}} {
			if !q.scripted[key] && (key[2] != "" || key[1] == "question" && r.maximum != "") {
				q.scripted[key] = true
				rows = append(rows, append(key[:], r.maximum))
			}
		}
	}
	return rows
}

// digest makes an id that shows nothing of its parts.
func digest(parts ...string) string {
	return fmt.Sprintf("%016x", xxh3.HashString(strings.Join(parts, "\x00")))
}

// parseMark reads points as quiz reports write them, which is never with a mark between thousands.
func parseMark(text string) (float64, bool) { return parseNumber(markText(text)) }

func markText(text string) string { return strings.Replace(text, ",", ".", 1) }

func formatMark(points float64) string { return strconv.FormatFloat(points, 'f', -1, 64) }

// Matching, gap-filling, several ticked choices and STACK, as the platforms spell them.
var structuredResponse = regexp.MustCompile(`=>|\s->\s.*;|^[^.]*\pL ?,[\pL>]|^\pL+ 1: .*; \pL+ 2: |\[(score|valid|invalid)\]`)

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
