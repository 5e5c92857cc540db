package review

import (
	"slices"

	"tracebook/internal/text"
)

// The flags that this package raises.
const (
	KeywordList   = "keyword_list"
	Padding       = "padding"
	NearDuplicate = "near_duplicate"
)

// Question is what the script says of one question. The zero value is a question with no script.
// Analyzers may share it.
type Question struct {
	words, pairs, triples   set  // of the question and its references
	wantsList, wantsRepeats bool // every reference is bare words; one is repetitive
}

// Question prepares a question from its wordings and its right answers.
func (an *Analyzer) Question(asked, references []string) (q Question) {
	for i, plain := range slices.Concat(references, asked) {
		words := an.words(plain)
		q.words, q.pairs = append(q.words, ngrams(words, 1)...), append(q.pairs, ngrams(words, 2)...)
		q.triples = append(q.triples, ngrams(words, 3)...)
		if i < len(references) {
			isList := len(words) >= shortestList && an.stopWords.Function.Count(ngrams(words, 1)) == 0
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
	affirmed, negated := an.contentWords(words)
	a.content, a.negatedOnly = affirmed, negated.Without(affirmed)
	for _, id := range negated {
		a.content = append(a.content, ^id)
	}
	a.content, a.shingles = text.NewSet(a.content), text.NewSet(slices.DeleteFunc(ngrams(words, 3), q.triples.Has))
	return a
}

// contentWords takes a negation to bear on the next content word, or on the last if none follows.
func (an *Analyzer) contentWords(words []word) (affirmed, negated set) {
	isNegating := false
	for _, w := range words {
		switch {
		case an.negations.Has(w.id):
			isNegating = true
		case an.stopWords.Function.Has(w.id):
		case isNegating:
			negated, isNegating = append(negated, w.id), false
		default:
			affirmed = append(affirmed, w.id)
		}
	}
	if last := len(affirmed) - 1; isNegating && last >= 0 {
		affirmed, negated = affirmed[:last], append(negated, affirmed[last])
	}
	return text.NewSet(affirmed), text.NewSet(negated)
}
