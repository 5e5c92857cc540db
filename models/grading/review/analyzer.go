// Package review finds what a teacher should know beside a grade: answers that game the grader
// or copy one another, and groups of answers that say the same.
package review

import (
	"hash/crc32"
	"strings"

	"tracebook/internal/text"
	"tracebook/models/grading/exact"
)

// word is a stem, with an id that is the same on every goroutine.
type word struct {
	stem string
	id   uint32
}

// set is of the ids of words or of n-grams.
type set = text.Set[uint32]

// shareOf is the share of ids that s has.
func shareOf(s set, ids []uint32) float64 { return s.Count(ids) / float64(max(len(ids), 1)) }

// ngrams is an id for each run of so many words; a run of one has its word's id.
func ngrams(words []word, length int) []uint32 {
	ids := make([]uint32, max(len(words)-length+1, 0))
	for i := range ids {
		for _, w := range words[i : i+length] {
			ids[i] = ids[i]*0x9e3779b1 + w.id
		}
	}
	return ids
}

// Analyzer reads plain text in one language. It serves one goroutine.
type Analyzer struct {
	tokenizer *text.Tokenizer
	known     []word // by the tokenizer's number
	negations set
	stopWords StopWords
}

// NewAnalyzer takes one of text.Languages.
func NewAnalyzer(language string, stopWords StopWords) *Analyzer {
	a := &Analyzer{tokenizer: text.NewTokenizer(language), stopWords: stopWords}
	a.negations = text.NewSet(ngrams(a.words(strings.Join(exact.Negations(language), " ")), 1))
	return a
}

func (a *Analyzer) words(plain string) []word {
	numbers := a.tokenizer.AppendNumbers(nil, plain)
	for _, stem := range a.tokenizer.Stems.Words[len(a.known):] {
		a.known = append(a.known, word{stem, crc32.ChecksumIEEE([]byte(stem))})
	}
	words := make([]word, len(numbers))
	for i, number := range numbers {
		words[i] = a.known[number]
	}
	return words
}
