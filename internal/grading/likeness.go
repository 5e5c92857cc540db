package grading

import (
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"
	"gonum.org/v1/gonum/stat"

	"tracebook/internal/kernel"
	"tracebook/internal/ridge"
)

// likenessWithin is the kernel between answers to one question: their words, letters, meaning and traits.
func likenessWithin(peers []reading, dimensions int, landmarks []int) kernel.Matrix {
	vectors := kernel.NewMatrix(len(peers), max(dimensions, 1))
	for i, r := range peers {
		copy(vectors.Row(i), r.vector)
	}
	k := ridge.Dots(vectors, landmarks)
	kernel.Blend(k, 0.33, k, 0.33, ridge.Cosines(len(peers), func(i int) iter.Seq[uint64] { return phrases(peers[i].sequence) }, landmarks))
	kernel.Blend(k, 1, k, 0.33, ridge.Cosines(len(peers), func(i int) iter.Seq[uint64] { return letterRuns(peers[i].text) }, landmarks))
	const c3, c0 = 1, 0.3
	for i := range k.Rows {
		for j, v := range k.Row(i) {
			k.Row(i)[j] = c0 + v + c3*v*v*v
		}
	}
	if peers[0].nearest == nil {
		addTraits(k, standardized(peers), landmarks, 0.3, 0.5, 0.5)
	} else {
		addTraits(k, standardized(peers), landmarks, 0.05, 0.1, 0.5)
	}
	return k
}

// likenessAcross is the kernel between answers to any questions that have references: their traits,
// and the words that they add to the reference or leave out of it, such as "not".
func likenessAcross(answers []reading, landmarks []int) kernel.Matrix {
	k := ridge.Cosines(len(answers), func(i int) iter.Seq[uint64] { return departures(&answers[i]) }, landmarks)
	kernel.Blend(k, 0.3, k, 0.3, kernel.Repeat(slices.Repeat([]float32{1}, k.Cols), k.Rows))
	traits := kernel.NewMatrix(len(answers), len(answers[0].traits))
	for i, r := range answers {
		for j, v := range r.traits {
			traits.Row(i)[j] = float32(v - 0.5)
		}
	}
	addTraits(k, traits, landmarks, 0.3, 0.3, 0.5)
	return k
}

// addTraits adds a linear kernel and a rational quadratic one, which falls with distance.
func addTraits(k, traits kernel.Matrix, landmarks []int, linear, curved, decay float32) {
	dots, squares := ridge.Dots(traits, landmarks), make([]float32, traits.Rows)
	for i := range squares {
		squares[i] = kernel.Dot(traits.Row(i), traits.Row(i))
	}
	for i := range k.Rows {
		row := k.Row(i)
		for j, dot := range dots.Row(i) {
			row[j] += linear*dot + curved/(1+decay*(squares[i]+squares[landmarks[j]]-2*dot))
		}
	}
}

// standardized gives traits equal spread, and rows a mean square of about 1. Outliers are drawn in.
func standardized(peers []reading) kernel.Matrix {
	const farthest, leastSpread = 4, 0.02
	m, column := kernel.NewMatrix(len(peers), len(peers[0].traits)), make([]float64, len(peers))
	for j := range m.Cols {
		for i := range peers {
			column[i] = peers[i].traits[j]
		}
		mean, spread := stat.PopMeanStdDev(column, nil)
		for i, v := range column {
			m.Row(i)[j] = float32(min(max((v-mean)/max(spread, leastSpread), -farthest), farthest) / math.Sqrt(float64(m.Cols)))
		}
	}
	return m
}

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

func phrases(sequence []string) iter.Seq[uint64] {
	units := make([]uint64, len(sequence))
	for i, term := range sequence {
		units[i] = xxh3.HashString(term)
	}
	return runs(units, 1, 2)
}

func letterRuns(plain string) iter.Seq[uint64] {
	units := make([]uint64, 0, len(plain)+2)
	for _, letter := range " " + strings.ToLower(plain) + " " {
		units = append(units, uint64(letter))
	}
	return runs(units, 3, 4)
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
