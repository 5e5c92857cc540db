package grading

import (
	"strings"

	"tracebook/internal/text"
	"tracebook/models/grading/exact"
	"tracebook/models/grading/lsa"
)

const (
	shortestGram, longestGram = 3, 5 // characters
	// The question's words are demoted only if the reference has another term that weighs this share of its
	// heaviest. Otherwise the question holds its own answer, as "a stack or a queue?" does.
	leastOwnWeight = 0.5
	demotedCredit  = 1.0 / 3 // the share that counts of what demoted words add to a cosine
	leastWeight    = 0.01    // a reference made of words found in every text can still be met
)

// termSet has each term once, so repeating a word gains nothing.
type termSet = text.Set[string]

// reference is one of the script's answers or aspects, as the predicted score sees it.
type reference struct {
	text            string // normalized
	statement       exact.Statement
	terms           termSet
	pairs           text.Set[uint64]
	demoted, wanted termSet // the question's terms, unless they are the answer; and its own without those
	vector          lsa.Vector
	wantedVector    lsa.Vector
	grams           map[uint64]int // of the wanted terms, to a place in weights
	weights         []float64
}

// newReferences demotes the terms of the question, and those of any other texts.
func (g Grader) newReferences(q *Question, notations []string, others ...string) (references []reference) {
	given := text.NewSet(append(g.Terms(strings.Join(others, "\n")), q.terms...))
	var statements []exact.Statement
	for _, other := range others {
		statements = append(statements, g.Read(q.exact, other))
	}
	for _, notation := range notations {
		references = append(references, g.newReference(notation, given, g.Read(q.exact, notation).Apart(statements)))
	}
	return references
}

func (g Grader) newReference(plain string, given termSet, statement exact.Statement) reference {
	sequence := g.Terms(plain)
	terms := text.NewSet(sequence)
	r := reference{text: normalized(plain), terms: terms, wanted: terms, pairs: wordPairs(sequence), grams: map[uint64]int{}}
	if own := terms.Without(given); g.heaviest(own) > leastOwnWeight*g.heaviest(terms) {
		r.demoted, r.wanted = given, own
	}
	r.statement = statement
	r.vector, r.wantedVector = g.Fold(terms), g.Fold(r.wanted)
	for _, term := range r.wanted {
		var own []uint64
		for length := shortestGram; length <= longestGram; length++ {
			own = ngrams(own, characters(term), length, length)
		}
		for _, gram := range own {
			if _, isSeen := r.grams[gram]; !isSeen {
				r.grams[gram], r.weights = len(r.weights), append(r.weights, 0)
			}
			r.weights[r.grams[gram]] += max(g.Weight(term), leastWeight) / float64(len(own))
		}
	}
	return r
}

func (g Grader) heaviest(terms termSet) (weight float64) {
	for _, term := range terms {
		weight = max(weight, g.Weight(term))
	}
	return weight
}

// normalized is a text apart from case, spacing and a final full stop. Unlike its terms, it tells a<b from a>b.
// A symbol keeps its case, since CO is not Co.
func normalized(plain string) string {
	if plain = strings.TrimRight(singleSpaced(plain), ".!"); len(plain) <= 2 {
		return plain
	}
	return strings.ToLower(plain)
}

// similarity returns how near an answer is to a reference in meaning, and how much of its spelling it has.
func (g Grader) similarity(r *reference, e *example) (cosine, recall float64) {
	own, found := e.terms.Without(r.demoted), make([]bool, len(r.weights))
	for _, term := range own {
		for _, gram := range ngrams(make([]uint64, 0, 64), characters(term), shortestGram, longestGram) {
			if i, isWanted := r.grams[gram]; isWanted {
				found[i] = true
			}
		}
	}
	var total float64
	for i, weight := range r.weights {
		if total += weight; found[i] {
			recall += weight
		}
	}
	recall /= total
	if r.wantedVector == nil { // the space has nothing to say, which is not the answer's fault
		return recall, recall
	}
	cosine = max(g.Fold(own).Cosine(r.wantedVector), 0)
	return cosine + demotedCredit*max(e.vector.Cosine(r.vector)-cosine, 0), recall
}

// comparison is an answer beside one reference.
type comparison struct {
	*reference
	exact.Finding
	cosine, gramRecall float64
	disorder           float64 // the share of word pairs that the two could have in common, and lack
}

// match is how near the answer is to the reference in its topic, its spelling and its terms.
func (c comparison) match() float64 { return (c.cosine + c.gramRecall + c.Recall) / 3 }

// nearest compares an answer with the likeliest of some references. If there are none, its reference is nil.
func (g Grader) nearest(references []reference, e *example) (best comparison) {
	const conflictWeight = 0.15 // enough to choose between references that differ only by a "not"
	for i := range references {
		c := comparison{reference: &references[i], Finding: e.question.exact.Compare(references[i].statement, e.statement)}
		if c.cosine, c.gramRecall = g.similarity(c.reference, e); c.IsValue { // 0.75 is 3/4, and 103 is not 10^3
			c.cosine, c.gramRecall = c.Recall, c.Recall
		}
		if i == 0 || c.match()-conflictWeight*c.Conflict > best.match()-conflictWeight*best.Conflict {
			best = c
		}
	}
	if best.reference != nil && !best.IsValue && min(len(e.pairs), len(best.pairs)) > 0 {
		best.disorder = 1 - e.pairs.Count(best.pairs)/float64(min(len(e.pairs), len(best.pairs)))
	}
	return best
}
