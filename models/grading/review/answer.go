package review

import (
	"slices"

	"tracebook/internal/text"
)

// The flags that this package raises.
const (
	KeywordList     = "keyword_list"
	Padding         = "padding"
	NegationDiffers = "negation_differs"
	NumberDiffers   = "number_differs"
	NearDuplicate   = "near_duplicate"
)

// Question is what the script says of one question. The zero value is a question with no script.
// Analyzers may share it.
type Question struct {
	references              []claim
	words, pairs, triples   set // of the question and its references
	numbers                 []string
	wantsList, wantsRepeats bool // every reference is bare words; one is repetitive
}

// Question prepares a question from its wordings and its right answers.
func (an *Analyzer) Question(asked, references []string) (q Question) {
	for i, plain := range slices.Concat(references, asked) {
		words := an.words(plain)
		q.words, q.pairs = append(q.words, ngrams(words, 1)...), append(q.pairs, ngrams(words, 2)...)
		q.triples, q.numbers = append(q.triples, ngrams(words, 3)...), append(q.numbers, numbers(words)...)
		if i < len(references) {
			q.references = append(q.references, an.claim(words))
			isList := len(words) >= shortestList && an.stopWords.function.Count(ngrams(words, 1)) == 0
			q.wantsList = isList && (i == 0 || q.wantsList)
			q.wantsRepeats = q.wantsRepeats || 2*len(text.NewSet(ngrams(words, 1))) < len(words)
		}
	}
	q.words, q.pairs, q.triples = text.NewSet(q.words), text.NewSet(q.pairs), text.NewSet(q.triples)
	return q
}

// Answer is what was found in one answer. MarkDuplicates and Cluster add to it.
type Answer struct {
	ID, StudentID string
	Flags         []string
	Resembles     string // the answer that it nearly duplicates
	Cluster       int    // from 1; 0 if it is in none
	IsTypical     bool   // of its cluster

	content     set       // its content words, a negated one under another id
	negatedOnly set       // the words that it only negates
	shingles    set       // its runs of three words that the script lacks
	squares     []float32 // of the content words' weights
	length      float32
}

// Analyze flags what can be seen in an answer alone.
func (an *Analyzer) Analyze(q Question, plain string) (a Answer) {
	words := an.words(plain)
	switch {
	case q.isPadded(words):
		a.Flags = append(a.Flags, Padding)
	case an.isKeywordList(q, words):
		a.Flags = append(a.Flags, KeywordList)
	}
	said := an.claim(words)
	a.Flags = append(a.Flags, q.contradictions(said)...)
	a.content, a.negatedOnly = said.affirmed, said.negated.Without(said.affirmed)
	for _, id := range said.negated {
		a.content = append(a.content, ^id)
	}
	a.content, a.shingles = text.NewSet(a.content), text.NewSet(slices.DeleteFunc(ngrams(words, 3), q.triples.Has))
	return a
}
