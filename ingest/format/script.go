package format

import (
	"regexp"
	"strings"

	"tracebook/ingest/cell"
)

// Script finds the question that a column's heading names, by its id or its text. The zero value has none.
type Script map[string]string

// A heading may number its question, and state its marks.
var aroundQuestion = regexp.MustCompile(
	`(?i)^(?:q(?:uestion)? ?)?\d{1,3}[a-z]?[.):]\s+|\s*[(\[]\d+ ?(?:pts?|points?|marks?)[)\]]$`)

// questionKey keeps the signs that tell "2+2" from "2-2".
func questionKey(text string) string {
	text = aroundQuestion.ReplaceAllString(strings.ToLower(cell.Tidy(text)), "")
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" \t\n\u00a0?!,;:*'’\"“”", r) {
			return -1
		}
		return r
	}, strings.TrimRight(text, ". "))
}

// Add notes a name of a question. A name that two questions share finds neither.
func (s Script) Add(name, id string) {
	key := questionKey(name)
	if other, isTaken := s[key]; isTaken && other != id || key == "" {
		id = ""
	}
	s[key] = id
}

// Find gives a question's id, or "".
func (s Script) Find(heading string) string { return s[questionKey(heading)] }
