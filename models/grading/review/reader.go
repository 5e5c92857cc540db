// Package review finds what a teacher should know beside a grade: answers that game the grader,
// contradict the reference or copy one another, and groups of answers that say the same.
package review

import (
	"hash/crc32"
	"slices"

	"tracebook/internal/text"
)

// word is a stem, with an id that is the same on every goroutine.
type word struct {
	stem string
	id   uint32
}

// set is sorted and has each id once.
type set []uint32

func newSet(ids []uint32) set {
	slices.Sort(ids)
	return slices.Clone(slices.Compact(ids))
}

func (s set) has(id uint32) bool {
	_, found := slices.BinarySearch(s, id)
	return found
}

// eachShared calls found with the place in s of each id that other has too.
func (s set) eachShared(other set, found func(i int)) {
	for i, j := 0, 0; i < len(s) && j < len(other); {
		switch {
		case s[i] < other[j]:
			i++
		case s[i] > other[j]:
			j++
		default:
			found(i)
			i, j = i+1, j+1
		}
	}
}

func (s set) shared(other set) (count int) {
	s.eachShared(other, func(int) { count++ })
	return count
}

// phrases is an id for each run of so many words; a run of one has its word's id.
func phrases(words []word, length int) []uint32 {
	ids := make([]uint32, max(len(words)-length+1, 0))
	for i := range ids {
		for _, w := range words[i : i+length] {
			ids[i] = ids[i]*0x9e3779b1 + w.id
		}
	}
	return ids
}

// Reader reads answers in one language. It serves one goroutine.
type Reader struct {
	tokenizer *text.Tokenizer
	known     []word // by the tokenizer's number
	negations set
	grammar   Grammar
}

// NewReader takes one of text.Languages.
func NewReader(language string, grammar Grammar) *Reader {
	r := &Reader{tokenizer: text.NewTokenizer(language), grammar: grammar}
	r.negations = newSet(phrases(r.words(negationsIn(language)), 1))
	return r
}

func (r *Reader) words(written string) []word {
	numbers := r.tokenizer.AppendNumbers(nil, text.Plain(written))
	for _, stem := range r.tokenizer.Stems.Words[len(r.known):] {
		r.known = append(r.known, word{stem, crc32.ChecksumIEEE([]byte(stem))})
	}
	words := make([]word, len(numbers))
	for i, number := range numbers {
		words[i] = r.known[number]
	}
	return words
}
