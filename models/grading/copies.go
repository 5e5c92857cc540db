package grading

import (
	"slices"
	"strings"
)

// asTyped is a text apart from case, spacing and a final full stop. Unlike its terms, it tells a<b from a>b.
func asTyped(plain string) string {
	return strings.TrimSuffix(strings.Join(strings.Fields(strings.ToLower(plain)), " "), ".")
}

// copied is the script's own answer that r repeats, if any.
func (r *reading) copied() (text string, isCopy bool) {
	if r.nearest == nil {
		return "", false
	}
	text = asTyped(r.text)
	return text, slices.Contains(r.question.accepted, text)
}

// creditCopy gives full marks to an answer that is one of the script's own, however its
// near-copies were rated. Only a rating of another answer with the very same words outweighs the script.
func (c *cohort) creditCopy(r *reading, ownRatings int, e estimate) estimate {
	if text, isCopy := r.copied(); isCopy && c.ratedCopies[text] == ownRatings {
		e.share = 1
	}
	return e
}
