package platform

import (
	"regexp"
	"slices"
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
			parts := moodleColumn.FindStringSubmatch(name)
			return parts != nil && cell.IsListed(wordsForQuestion+" "+wordsForResponse, cell.Fold(parts[1]))
		})
		if first < times || !cell.IsListed("state status", cell.Fold(header[first-times])) {
			return nil
		}
	}
	if h.state = first - times; h.state < names {
		return nil
	}
	for at := first; at < len(header); at++ {
		parts := moodleColumn.FindStringSubmatch(header[at])
		if parts == nil {
			continue
		}
		if len(h.questions) == 0 || h.questions[len(h.questions)-1].number != parts[2] {
			h.questions = append(h.questions, moodleQuestion{number: parts[2]})
		}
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

func isMoodleHeader(header []string) bool { return parseMoodleHeader(header) != nil }
