// Package text cuts corpus text and answers into terms, sentences and clauses.
package text

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// Tokenizer turns words into case-folded stems, which it numbers as it first meets them.
// It remembers every spelling, so it serves one goroutine.
type Tokenizer struct {
	Stems     Vocabulary
	language  string
	spellings map[string]int32
}

// NewTokenizer takes one of Languages.
func NewTokenizer(language string) *Tokenizer {
	return &Tokenizer{language: language, spellings: map[string]int32{}}
}

// AppendNumbers appends, for each word of Plain text, its stem's number in t.Stems.
func (t *Tokenizer) AppendNumbers(numbers []int32, plain string) []int32 {
	for word := range words(plain) {
		number, known := t.spellings[word]
		if !known {
			number = t.learn(strings.Clone(word))
		}
		numbers = append(numbers, number)
	}
	return numbers
}

// Terms is the stem of each word of Plain text.
func (t *Tokenizer) Terms(plain string) []string {
	numbers := t.AppendNumbers(nil, plain)
	terms := make([]string, len(numbers))
	for i, number := range numbers {
		terms[i] = t.Stems.Words[number]
	}
	return terms
}

// Stem is the stem of one word.
func (t *Tokenizer) Stem(word string) string {
	number, known := t.spellings[word]
	if !known {
		number = t.learn(strings.Clone(word))
	}
	return t.Stems.Words[number]
}

func (t *Tokenizer) learn(word string) int32 {
	folded := t.fold(word)
	number, known := t.spellings[folded]
	if !known {
		number = t.Stems.Add(t.stem(folded))
		t.spellings[folded] = number
	}
	if word != folded {
		t.spellings[word] = number
	}
	return number
}

// fold gives one spelling to a word's cases, widths and ways of encoding accents.
func (t *Tokenizer) fold(word string) string {
	if t.language == "turkish" {
		word = strings.ToLowerSpecial(unicode.TurkishCase, word)
	}
	if utf8.RuneCountInString(word) == len(word) {
		return withoutTrailingZeros(strings.ToLower(word))
	}
	word = strings.Map(func(r rune) rune {
		switch {
		case isJoiner(r):
			return -1
		case r == '’':
			return '\''
		case r == '−':
			return '-'
		}
		return r
	}, word)
	return withoutTrailingZeros(norm.NFC.String(cases.Fold().String(width.Fold.String(word))))
}

var paddedDecimal = regexp.MustCompile(`^-?\d+[.,](\d*0)$`)

// withoutTrailingZeros spells 42.0 as 42 and 1,50 as 1,5. Three digits may be thousands, and stay.
func withoutTrailingZeros(word string) string {
	if !strings.HasSuffix(word, "0") {
		return word
	}
	if match := paddedDecimal.FindStringSubmatch(word); match == nil || len(match[1]) == 3 {
		return word
	}
	return strings.TrimRight(strings.TrimRight(word, "0"), ".,")
}

func (t *Tokenizer) stem(word string) string {
	const longestWordBytes = 128 // beyond it stands no word of any language, and stemming is quadratic
	stemmer := stemmers[t.language]
	if stemmer == nil || len(word) > longestWordBytes {
		return word
	}
	env := snowballstem.NewEnv(word)
	stemmer(env)
	if stem := env.Current(); stem != "" && utf8.ValidString(stem) {
		return stem
	}
	return word
}

// Vocabulary numbers strings from 0. The zero value is empty and ready.
type Vocabulary struct {
	Words   []string
	numbers map[string]int32
}

// Add returns a word's number, giving it the next one if it is new.
func (v *Vocabulary) Add(word string) int32 {
	number, known := v.numbers[word]
	if !known {
		if v.numbers == nil {
			v.numbers = map[string]int32{}
		}
		number = int32(len(v.Words))
		v.numbers[word], v.Words = number, append(v.Words, word)
	}
	return number
}

// Find returns a word's number, if it has one.
func (v *Vocabulary) Find(word string) (int32, bool) {
	number, known := v.numbers[word]
	return number, known
}
