package grading

import (
	"iter"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"
)

// mix extends a hash.
func mix(hash, next uint64) uint64 { return (hash ^ hash>>29 + next + 1) * 0x9e3779b97f4a7c15 }

// runs yields a hash of every run of the given lengths.
func runs(units []uint64, shortest, longest int) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for i := range units {
			var hash uint64
			for n, unit := range units[i:min(i+longest, len(units))] {
				if hash = mix(hash, unit); n+1 >= shortest && !yield(hash) {
					return
				}
			}
		}
	}
}

// phrases yields an answer's terms and pairs of terms.
func phrases(r *reading) iter.Seq[uint64] { return runs(hashes(r.sequence), 1, 2) }

func hashes(terms []string) []uint64 {
	units := make([]uint64, len(terms))
	for i, term := range terms {
		units[i] = xxh3.HashString(term)
	}
	return units
}

// pairSet has a hash of each pair of neighbouring terms. It is sorted, and has each once.
type pairSet []uint64

func pairs(sequence []string) pairSet {
	return slices.Compact(slices.Sorted(runs(hashes(sequence), 2, 2)))
}

func (s pairSet) shared(other pairSet) (found float64) {
	for _, pair := range s {
		_, isShared := slices.BinarySearch(other, pair)
		found += count(isShared)
	}
	return found
}

// shareIn is the share of the pairs that other has too.
func (s pairSet) shareIn(other pairSet) float64 {
	return s.shared(other) / (leastWeight + float64(len(s)))
}

// letterRuns yields its runs of three and four characters, which need no stemmer and no spaces.
func letterRuns(r *reading) iter.Seq[uint64] { return runs(letters(r.text), 3, 4) }

func letters(plain string) []uint64 {
	units := make([]uint64, 0, len(plain)+2)
	for _, letter := range " " + strings.ToLower(plain) + " " {
		units = append(units, uint64(letter))
	}
	return units
}

// phrasesAndParts yields its phrases and each term's runs of four characters, which survive a misspelling.
func phrasesAndParts(r *reading) iter.Seq[uint64] {
	found := slices.Collect(phrases(r))
	for _, term := range r.terms {
		found = slices.AppendSeq(found, runs(letters(term), 4, 4))
	}
	return slices.Values(found)
}

// departures yields the terms that only the answer has, then those that only its reference has.
func departures(r *reading) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for side, terms := range []termSet{r.terms.without(r.nearest.terms), r.nearest.terms.without(r.terms)} {
			for _, term := range terms {
				if !yield(mix(xxh3.HashString(term), uint64(side))) {
					return
				}
			}
		}
	}
}
