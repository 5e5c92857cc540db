package grading

import (
	"iter"
	"slices"

	"tracebook/models/grading/lsa"
)

const (
	shortestGram, longestGram = 3, 5
	// leastNews is how heavy, beside a reference's heaviest term, one that the question lacks must be
	// for the question's words to be discounted. Otherwise the question holds its own answer, as
	// "a stack or a queue?" does.
	leastNews = 0.5
	// givenCredit is the share that counts of what the question's words add to a cosine.
	givenCredit = 1.0 / 3
	leastWeight = 0.01 // a reference made of words found in every text can still be met
)

// termSet is sorted and has each term once, so repeating a word gains nothing.
type termSet []string

func distinct(terms []string) termSet { return slices.Compact(slices.Sorted(slices.Values(terms))) }

func (s termSet) has(term string) bool {
	_, found := slices.BinarySearch(s, term)
	return found
}

func (s termSet) without(other termSet) termSet { return slices.DeleteFunc(slices.Clone(s), other.has) }

// shareIn is the share of the set's weight that other has too.
func (s termSet) shareIn(other termSet, space *lsa.Space) float64 {
	found, total := 0.0, leastWeight
	for _, term := range s {
		weight, _ := space.Weight(term)
		if total += float64(weight); other.has(term) {
			found += float64(weight)
		}
	}
	return found / total
}

func (s termSet) heaviest(space *lsa.Space) (most float32) {
	for _, term := range s {
		weight, _ := space.Weight(term)
		most = max(most, weight)
	}
	return most
}

// reference is a good answer, as the predicted score sees it.
type reference struct {
	terms      termSet
	pairs      pairSet
	discounted termSet // the question's words, unless they are the answer
	whole      lsa.Vector
	news       lsa.Vector     // of the terms that are not discounted
	grams      map[string]int // to its place in weights
	weights    []float64
}

func newReference(space *lsa.Space, sequence []string, given termSet) reference {
	terms := distinct(sequence)
	r := reference{terms: terms, pairs: pairs(sequence), whole: space.Fold(terms), grams: map[string]int{}}
	if news := terms.without(given); news.heaviest(space) > leastNews*terms.heaviest(space) {
		r.discounted, terms = given, news
	}
	r.news = space.Fold(terms)
	for _, term := range terms {
		weight, _ := space.Weight(term)
		own := slices.Collect(grams(term))
		for _, gram := range own {
			if _, seen := r.grams[gram]; !seen {
				r.grams[gram], r.weights = len(r.weights), append(r.weights, 0)
			}
			r.weights[r.grams[gram]] += max(float64(weight), leastWeight) / float64(len(own))
		}
	}
	return r
}

// compare returns how near an answer is in meaning, and how much of the reference's spelling it has.
func (r reference) compare(space *lsa.Space, answer termSet, whole lsa.Vector) (cosine, recall float64) {
	news := answer.without(r.discounted)
	found := make([]bool, len(r.weights))
	for _, term := range news {
		for gram := range grams(term) {
			if i, wanted := r.grams[gram]; wanted {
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
	if r.news == nil { // the space has nothing to say, which is not the answer's fault
		return recall, recall
	}
	cosine = max(space.Fold(news).Cosine(r.news), 0)
	return cosine + givenCredit*max(whole.Cosine(r.whole)-cosine, 0), recall
}

// grams yields a term's runs of characters, with a space standing for each of its ends.
func grams(term string) iter.Seq[string] {
	return func(yield func(string) bool) {
		padded := " " + term + " "
		starts := make([]int, 0, 32)
		for i := range padded {
			starts = append(starts, i)
		}
		starts = append(starts, len(padded))
		for size := shortestGram; size <= longestGram; size++ {
			for i := 0; i+size < len(starts); i++ {
				if !yield(padded[starts[i]:starts[i+size]]) {
					return
				}
			}
		}
	}
}
