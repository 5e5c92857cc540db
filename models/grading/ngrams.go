package grading

import (
	"strings"

	"github.com/zeebo/xxh3"

	"tracebook/internal/numeric/ridge"
	"tracebook/internal/text"
)

// sparseFeatures appends a hash of each feature of some kind that an answer has.
type sparseFeatures func(found []uint64, e *example) []uint64

func featuresOf(examples []example, kind sparseFeatures) ridge.Features {
	return func(found []uint64, i int) []uint64 { return kind(found, &examples[i]) }
}

// wordGrams are an answer's terms and pairs of terms.
func wordGrams(found []uint64, e *example) []uint64 { return ngrams(found, hashes(e.sequence), 1, 2) }

// characterGrams are its runs of three and four characters, which need no stemmer and no spaces.
func characterGrams(found []uint64, e *example) []uint64 {
	return ngrams(found, characters(e.text), 3, 4)
}

// subwordGrams are its wordGrams and each term's runs of four characters, which survive a misspelling.
func subwordGrams(found []uint64, e *example) []uint64 {
	for _, term := range e.terms {
		found = ngrams(found, characters(term), 4, 4)
	}
	return wordGrams(found, e)
}

// differences are the terms that only the answer has, then those that only its reference has.
func differences(found []uint64, e *example) []uint64 {
	for side, terms := range []termSet{e.terms.Without(e.nearest.terms), e.nearest.terms.Without(e.terms)} {
		for _, term := range terms {
			found = append(found, mix(xxh3.HashString(term), uint64(side)))
		}
	}
	return found
}

func wordPairs(sequence []string) text.Set[uint64] {
	return text.NewSet(ngrams(nil, hashes(sequence), 2, 2))
}

// ngrams appends a hash of every run of the given lengths.
func ngrams[T rune | uint64](found []uint64, units []T, shortest, longest int) []uint64 {
	for i := range units {
		var hash uint64
		for n, unit := range units[i:min(i+longest, len(units))] {
			if hash = mix(hash, uint64(unit)); n+1 >= shortest {
				found = append(found, hash)
			}
		}
	}
	return found
}

// mix extends a hash.
func mix(hash, next uint64) uint64 { return (hash ^ hash>>29 + next + 1) * 0x9e3779b97f4a7c15 }

func hashes(terms []string) []uint64 {
	units := make([]uint64, len(terms))
	for i, term := range terms {
		units[i] = xxh3.HashString(term)
	}
	return units
}

func characters(plain string) []rune { return []rune(" " + strings.ToLower(plain) + " ") }
