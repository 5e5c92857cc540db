package text

import (
	"iter"
	"unicode"
	"unicode/utf8"
)

type runeClass uint8

const (
	separator runeClass = iota
	letter
	digit
	mark // belongs to the character before it: a vowel sign, an accent, a joiner
	ideograph
)

var unspaced = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
}

var asciiClasses = func() (classes [utf8.RuneSelf]runeClass) {
	for r := range classes {
		classes[r] = classify(rune(r))
	}
	return classes
}()

// IsIdeograph is true of a letter that is a word by itself, since its script has no spaces.
func IsIdeograph(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.IsLetter(r) && unicode.In(r, unspaced...)
}

func classify(r rune) runeClass {
	switch {
	case IsIdeograph(r):
		return ideograph
	case unicode.IsLetter(r):
		return letter
	case unicode.IsNumber(r):
		return digit
	case unicode.IsMark(r) || isJoiner(r):
		return mark
	}
	return separator
}

// isJoiner is true of the invisible characters that stand inside words.
func isJoiner(r rune) bool { return r == '\u00ad' || r == '\u200c' || r == '\u200d' || r == '\u2060' }

// at describes the character that starts at byte i; past the end stands a separator.
func at(s string, i int) (r rune, class runeClass, size int) {
	if i >= len(s) {
		return 0, separator, 1
	}
	if s[i] < utf8.RuneSelf {
		return rune(s[i]), asciiClasses[s[i]], 1
	}
	r, size = utf8.DecodeRuneInString(s[i:])
	return r, classify(r), size
}

// words yields the words of plain text as they are spelt. It departs from Unicode's word
// boundaries, which cut C++ to C and -5 to 5, and which glue "ends.Then" together.
func words(s string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i, lastEnd := 0, -1; i < len(s); {
			r, class, size := at(s, i)
			if class == separator && i != lastEnd && (r == '-' || r == '−' || r == '.') {
				if _, next, _ := at(s, i+size); next == digit && (i == 0 || s[i-1] != s[i] && s[i-1] != ')') {
					class = digit
				}
			}
			if class == separator || class == mark {
				i += size
				continue
			}
			lastEnd = wordEnd(s, i+size, class)
			if !yield(s[i:lastEnd]) {
				return
			}
			i = lastEnd
		}
	}
}

// wordEnd finds the end of a word that runs up to byte i with a character of class last.
func wordEnd(s string, i int, last runeClass) int {
	for {
		for last == letter && i < len(s) && s[i]-'a' < 26 { // most of most text
			i++
		}
		r, class, size := at(s, i)
		switch {
		case class == mark:
		case last == ideograph || class == ideograph:
			return i
		case class != separator:
			last = class
		case r == ' ':
			return i
		default:
			following, next, _ := at(s, i+size)
			switch {
			case last == letter && next == letter && (r == '\'' || r == '’'):
			case last == digit && next == digit && (r == '.' || r == ',' || r == '٫'):
			case last == letter && r == '+' && following == '+':
				return i + len("++")
			case last == letter && r == '#' && next == separator:
				return i + len("#")
			default:
				return i
			}
		}
		i += size
	}
}
