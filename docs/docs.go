// Package docs gives the program the queries of reference/queries.md, so that the demo runs the ones
// that the manual shows.
package docs

import (
	_ "embed"
	"regexp"
)

//go:embed reference/queries.md
var queriesPage string

// A question is a numbered heading, and the first block of SQL under it.
var questionPattern = regexp.MustCompile("(?ms)^## (\\d+\\. [^\r\n]+).*?^```sql\\s+(.*?)\\s+^```")

// Question is one of those that the published tables answer.
type Question struct{ Title, Query string }

// Questions lists the page's questions, in order.
func Questions() (questions []Question) {
	for _, match := range questionPattern.FindAllStringSubmatch(queriesPage, -1) {
		questions = append(questions, Question{match[1], match[2]})
	}
	return questions
}
