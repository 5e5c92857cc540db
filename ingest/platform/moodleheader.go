package platform

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tracebook/ingest/cell"
)

// moodleHeader is where a Moodle report keeps things. Its headers may be in any language, but their
// order is fixed: two names, further identity, state, start, end, duration, grade, questions.
type moodleHeader struct {
	state     int
	grade     int    // or -1, for a quiz that is not graded
	total     string // what the grade is out of
	questions []moodleQuestion
}

// moodleQuestion holds the places of one question's columns; 0 is none.
type moodleQuestion struct {
	number, maximum               string
	mark, prompt, response, ideal int
}

var (
	// A teacher may number a question with any text, so only the word before it tells it from a subtotal.
	moodleMark = regexp.MustCompile(`^(\pL{1,3}\.|\pL )\s*(.+?)\s*/\s*(\d+(?:[.,]\d+)?)$`)
	moodleText = regexp.MustCompile(`(?i)^(` + strings.ReplaceAll(wordsForQuestion+" "+wordsForResponse, " ", "|") +
		`|right answer|richtige antwort|réponse correcte|respuesta correcta) (.+)()$`)
	moodleGrade  = regexp.MustCompile(`^[^\d/]+/\s*(\d+(?:[.,]\d+)?)$`)
	moodleColumn = regexp.MustCompile(`^([^\d/]{1,40}?)\s*(\d+[.\w]*)\s*(?:/\s*(\d+(?:[.,]\d+)?))?$`)
)

const (
	wordsForQuestion = "question frage pregunta domanda questão pergunta vraag fråga spørgsmål spørsmål kysymys " +
		"pytanie otázka soru вопрос питання ερώτηση soal întrebarea"
	wordsForResponse = "response antwort réponse respuesta risposta resposta antwoord svar vastaus odpowiedź " +
		"odpověď yanıt ответ відповідь απάντηση"
)

// parseMoodleHeader gives nil for any other header.
func parseMoodleHeader(header []string) *moodleHeader {
	const names, times = 2, 4
	if len(header) <= names+times {
		return nil
	}
	header = cell.Map(header, cell.Tidy)
	h := &moodleHeader{grade: slices.IndexFunc(header, moodleGrade.MatchString)}
	first := h.grade
	if first >= 0 {
		h.total = markText(moodleGrade.FindStringSubmatch(header[first])[1])
	} else {
		first = slices.IndexFunc(header, func(name string) bool {
			parts := splitMoodleColumn(name)
			return parts != nil && cell.IsListed(wordsForQuestion+" "+wordsForResponse, cell.Fold(parts[1]))
		})
		if first < times || !cell.IsListed("state status", cell.Fold(header[first-times])) {
			return nil
		}
	}
	if h.state = first - times; h.state < names || isAboutPerson(header[first-1]) ||
		slices.ContainsFunc(header[h.state:first], looksLikeQuestion) { // a gradebook with a total among its questions
		return nil
	}
	columns := cell.Map(header, splitMoodleColumn)
	last := len(columns) - 1
	for last > first && columns[last] == nil {
		last--
	}
	previous, uses, isTaken := "", map[string]int{}, map[string]bool{}
	for at := first; at < len(header); at++ {
		parts := columns[at]
		// Subtotals stand before the questions, whose marks all have one word before their number.
		if parts == nil || parts[3] != "" && (columns[last][3] == "" || parts[1] != columns[last][1]) {
			continue
		}
		if number := parts[2]; number != previous || parts[3] != "" || isTaken[parts[1]] {
			if uses[number]++; uses[number] > 1 { // nothing stops a teacher from giving two questions one number
				number += " #" + strconv.Itoa(uses[number])
			}
			h.questions, previous = append(h.questions, moodleQuestion{number: number}), parts[2]
			clear(isTaken)
		}
		isTaken[parts[1]] = true
		switch q := &h.questions[len(h.questions)-1]; {
		case parts[3] != "":
			q.mark, q.maximum = at, markText(parts[3])
		case q.response > 0 && q.ideal > 0: // all three, whatever their names
			q.prompt, q.response, q.ideal = at-2, at-1, at
		case q.response > 0 || len(strings.Fields(parts[1])) > 1:
			q.ideal = at
		case cell.IsListed(wordsForQuestion, cell.Fold(parts[1])):
			q.prompt = at
		default:
			q.response = at
		}
	}
	if len(h.questions) == 0 {
		return nil
	}
	return h
}

// splitMoodleColumn gives the whole heading, its word, the question's number and its maximum, or nil.
func splitMoodleColumn(heading string) []string {
	for _, pattern := range []*regexp.Regexp{moodleMark, moodleText, moodleColumn} {
		if parts := pattern.FindStringSubmatch(heading); parts != nil {
			return parts
		}
	}
	return nil
}

func isAboutPerson(heading string) bool {
	return isAboutStudent(heading) && !cell.IsListed("time timetaken duration", cell.Fold(heading))
}

func isMoodleHeader(header []string) bool { return parseMoodleHeader(header) != nil }
