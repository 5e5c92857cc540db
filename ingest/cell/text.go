package cell

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Tidy makes the spellings of one text equal: no space around it, and accents composed.
func Tidy(text string) string {
	if !IsPlain(text) {
		text = strings.TrimSpace(text)
	}
	for i := range len(text) {
		if text[i] >= 0x80 {
			return norm.NFC.String(strings.TrimFunc(text, isUnseen))
		}
	}
	return text
}

// IsPlain reports, cheaply, that a text begins and ends with ASCII that is no space or quotation mark.
func IsPlain(text string) bool {
	const first, last = '#', '~'
	return text != "" && text[0]-first <= last-first && text[len(text)-1]-first <= last-first
}

// isUnseen knows spaces, and the marks of no width that come along with pasted text.
func isUnseen(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune("\u200b\u200e\u200f\u2060\ufeff", r)
}

// Narrow writes full-width digits, letters and marks, as East Asian keyboards type them, in ASCII.
func Narrow(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= '！' && r <= '～':
			return r - '！' + '!'
		case r == '−':
			return '-'
		}
		return r
	}, text)
}

// Fold leaves of a name what matters: its letters and digits, in lower case.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, Tidy(name))
}

// IsListed reports whether a word is among those of a list, which spaces part.
func IsListed(list, word string) bool { return slices.Contains(strings.Fields(list), word) }

// HasDigit reports whether a text holds one of 0 to 9.
func HasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }
