package review

import "slices"

// The flags that this package raises.
const (
	KeywordList     = "keyword_list"
	Padding         = "padding"
	NegationDiffers = "negation_differs"
	NumberDiffers   = "number_differs"
	NearDuplicate   = "near_duplicate"
)

// Question is what the script says of one question. The zero value is a question with no script.
// Readers may share it.
type Question struct {
	references              []claim
	words, pairs, triples   set // of the question and its references
	numbers                 []string
	wantsList, wantsRepeats bool // every reference is bare words; one is repetitive
}

// Question prepares a question from its wordings and its right answers.
func (r *Reader) Question(asked, references []string) (q Question) {
	for i, written := range slices.Concat(references, asked) {
		words := r.words(written)
		q.words, q.pairs = append(q.words, phrases(words, 1)...), append(q.pairs, phrases(words, 2)...)
		q.triples, q.numbers = append(q.triples, phrases(words, 3)...), append(q.numbers, numbers(words)...)
		if i < len(references) {
			q.references = append(q.references, r.claim(words))
			q.wantsList = (i == 0 || q.wantsList) && len(words) >= shortestList && r.grammar.function.shareOf(phrases(words, 1)) == 0
			q.wantsRepeats = q.wantsRepeats || 2*len(newSet(phrases(words, 1))) < len(words)
		}
	}
	q.words, q.pairs, q.triples = newSet(q.words), newSet(q.pairs), newSet(q.triples)
	return q
}

// Answer is what was found in one answer. MarkDuplicates and Cluster add to it.
type Answer struct {
	ID, StudentID string
	Flags         []string
	Resembles     string // the answer that it nearly duplicates
	Cluster       int    // from 1; 0 if it is in none
	IsTypical     bool   // of its cluster

	meaning set // its content words, a negated one under another id
	denied  set // the words that it only negates
	wording set // its runs of three words that the script lacks
}

// Read flags what can be seen in an answer alone.
func (r *Reader) Read(q Question, written string) (a Answer) {
	words := r.words(written)
	switch {
	case q.isPadded(words):
		a.Flags = append(a.Flags, Padding)
	case r.isKeywordList(q, words):
		a.Flags = append(a.Flags, KeywordList)
	}
	said := r.claim(words)
	a.Flags = append(a.Flags, q.contradictions(said)...)
	a.meaning = slices.Clone(said.affirmed)
	for _, id := range said.negated {
		a.meaning = append(a.meaning, ^id)
	}
	a.denied = slices.DeleteFunc(said.negated, said.affirmed.has)
	a.meaning, a.wording = newSet(a.meaning), newSet(slices.DeleteFunc(phrases(words, 3), q.triples.has))
	return a
}
