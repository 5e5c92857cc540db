package review

import (
	"cmp"
	"maps"
	"slices"
)

// How much of running text each kind of word is taken to make up.
const functionShare, glueShare = 1.0 / 3, 1.0 / 5

// Grammar is a language's commonest words.
type Grammar struct {
	function set // say little
	glue     set // the very commonest: hardly a sentence does without
}

// Census counts the words of a course, to learn the function words of its language.
type Census struct {
	Words  int // counted so far
	reader *Reader
	counts map[uint32]int
}

// NewCensus takes one of text.Languages.
func NewCensus(language string) *Census {
	return &Census{reader: NewReader(language, Grammar{}), counts: map[uint32]int{}}
}

// Add counts a text.
func (c *Census) Add(written string) {
	for _, w := range c.reader.words(written) {
		c.counts[w.id]++
		c.Words++
	}
}

// Grammar is that of the texts so far.
func (c *Census) Grammar() Grammar {
	return Grammar{c.commonest(functionShare), c.commonest(glueShare)}
}

func (c *Census) commonest(share float64) set {
	ids := slices.SortedFunc(maps.Keys(c.counts), func(a, b uint32) int {
		return cmp.Or(cmp.Compare(c.counts[b], c.counts[a]), cmp.Compare(a, b))
	})
	taken := 0
	for covered := 0; float64(covered) < share*float64(c.Words); taken++ {
		covered += c.counts[ids[taken]]
	}
	return newSet(ids[:taken])
}
