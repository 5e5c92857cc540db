package text

import (
	"strings"
	"unicode"

	"github.com/clipperhouse/uax29/v2/sentences"
)

// clauseWords is the length of the shortest clause: the members of a list are not speech acts.
const clauseWords = 3

// Sentences cuts Plain text at Unicode's sentence boundaries, leaving out pieces with no word.
func Sentences(plain string) []string {
	var found []string
	for pieces := sentences.FromString(plain); pieces.Next(); {
		if HasWords(pieces.Value(), 1) {
			found = append(found, strings.TrimSpace(pieces.Value()))
		}
	}
	return found
}

// Clauses cuts Plain text into speech acts: its sentences, cut again at each punctuation mark
// that has a clause's worth of words on both sides.
func Clauses(plain string) []string {
	var found []string
	for _, sentence := range Sentences(plain) {
		start, counted, count := 0, 0, 0
		for i, r := range sentence {
			end := i + len(string(r))
			if !endsClause(r, sentence[min(end, len(sentence)):]) {
				continue
			}
			for range words(sentence[counted:end]) {
				count++
			}
			if counted = end; count < clauseWords {
				continue
			}
			if !HasWords(sentence[end:], clauseWords) {
				break
			}
			found = append(found, strings.TrimSpace(sentence[start:end]))
			start, count = end, 0
		}
		found = append(found, strings.TrimSpace(sentence[start:]))
	}
	return found
}

// endsClause wants a space after ASCII punctuation, which also stands inside numbers and code.
func endsClause(r rune, rest string) bool {
	if r > unicode.MaxASCII {
		return unicode.Is(unicode.Terminal_Punctuation, r)
	}
	return strings.HasPrefix(rest, " ") && strings.ContainsRune(",;:.", r)
}

// HasWords reports whether Plain text has at least so many words.
func HasWords(plain string, wanted int) bool {
	for range words(plain) {
		if wanted--; wanted == 0 {
			return true
		}
	}
	return false
}
