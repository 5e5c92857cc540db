package exact

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"tracebook/internal/text"
)

// mostTokens bounds the work on one text. An answer's claims past it are not checked.
const mostTokens = 2000

type kind uint8

const (
	symbol kind = iota
	word
	digits
)

// token is a word in lower case, a number's digits, or a symbol.
type token struct {
	text           string
	kind           kind
	isSpaced       bool // from the one before
	isCapital      bool
	isOneLetterOff bool // from the word that it was mended to
	written        string
	start, end     int
}

var symbols = map[string]string{
	"<=": "≤", ">=": "≥", "=<": "≤", "=>": "→", "->": "→", "!=": "≠", "<>": "≠", "==": "=", "**": "^", "++": "++", "--": "—",
	"−": "-", "–": "-", "×": "*", "·": "*", "⋅": "*", "÷": "/", "⁄": "/", "’": "'", "[": "(", "]": ")", "≈": "=",
}

var list = regexp.MustCompile(`^\d+,\d\d?,|^\d+,\d+,\d\d?$`)

// scan cuts text.Notation into tokens. A word may hold digits, as CO2 does, but does not start with one.
func scan(s string) (tokens []token) {
	isSpaced := true
	for i := 0; i < len(s) && len(tokens) < mostTokens; {
		r, size := utf8.DecodeRuneInString(s[i:])
		t := token{isSpaced: isSpaced, isCapital: unicode.IsUpper(r), start: i, end: i + size}
		switch {
		case r != '\n' && unicode.IsSpace(r):
			i, isSpaced = t.end, true
			continue
		case isDigit(s, i) || r == '.' && isSpaced && isDigit(s, i+1):
			for t.kind = digits; isDigit(s, t.end) || isDigit(s, t.end+1) && (s[t.end] == '.' || s[t.end] == ','); {
				t.end++
			}
			isPoint := i > 0 && t.end < len(s) && s[i-1] == '(' && s[t.end] == ')' && !thousands.MatchString(s[i:t.end])
			number := s[i:t.end]
			if strings.Contains(number, ",") && (list.MatchString(number) || i > 0 && s[i-1] == ',' || isPoint) {
				t.end = i + strings.Index(number, ",")
			}
		case text.IsIdeograph(r), r == 'x' && i > 0 && isDigit(s, i-1) && isDigit(s, i+1): // 3x10
			t.kind = word
		case unicode.IsLetter(r):
			length := strings.IndexFunc(s[i:], func(r rune) bool {
				return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) || text.IsIdeograph(r)
			})
			if t.kind, t.end = word, i+length; length < 0 {
				t.end = len(s)
			}
		case i+2 <= len(s) && symbols[s[i:i+2]] != "":
			t.end = i + 2
		}
		t.written = s[i:t.end]
		if t.text = strings.ToLower(t.written); symbols[t.text] != "" {
			t.text = symbols[t.text]
		}
		tokens, i, isSpaced = appendToken(tokens, t), t.end, r == '\n'
	}
	return tokens
}

// appendToken drops an apostrophe within a word, and keeps "don't" whole as "dont".
func appendToken(tokens []token, t token) []token {
	n := len(tokens)
	if n < 2 || t.kind != word || t.isSpaced || !strings.Contains("'\"`", tokens[n-1].text) || tokens[n-1].isSpaced {
		return append(tokens, t)
	}
	if t.text == "t" {
		tokens[n-2].text, tokens[n-2].end = tokens[n-2].text+"t", t.end
		return tokens[:n-1]
	}
	t.isSpaced = true
	return append(tokens[:n-1], t)
}

func isDigit(s string, i int) bool { return i < len(s) && s[i] >= '0' && s[i] <= '9' }

// cursor is a place among tokens. Past either end stand empty ones.
type cursor struct {
	*lexicon
	tokens []token
	place  int
}

func (c *cursor) peek(ahead int) token {
	if i := c.place + ahead; i >= 0 && i < len(c.tokens) {
		return c.tokens[i]
	}
	return token{isSpaced: true}
}

// take moves past the next token if it is one of those given.
func (c *cursor) take(texts ...string) bool {
	for _, text := range texts {
		if c.peek(0).text == text {
			c.place++
			return true
		}
	}
	return false
}

// phrase finds the longest of some phrases that starts here, and its number of words.
func (c *cursor) phrase(phrases map[string]string) (meaning string, length int) {
	const longest = 4
	var buffer [64]byte
	key := buffer[:0]
	for n := 0; n < longest && c.peek(n).kind == word; n++ {
		key = append(key, c.peek(n).text...)
		if found, isPhrase := phrases[string(key)]; isPhrase {
			meaning, length = found, n+1
		}
		key = append(key, '_')
	}
	return meaning, length
}
