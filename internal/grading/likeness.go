package grading

import (
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"tracebook/internal/kernel"
	"tracebook/internal/ridge"
)

// likenessWithin is the kernel between answers to one question: their meaning, words and letters in
// equal parts, and their traits. The constant lets a question's mean move; the cube favours near copies.
func likenessWithin(peers []reading, dimensions int, landmarks []int) kernel.Matrix {
	const constant, cubic, linear, curved = 0.3, 0.3, 0.1, 0.2
	vectors := kernel.NewMatrix(len(peers), max(dimensions, 1))
	for i, r := range peers {
		copy(vectors.Row(i), r.vector)
	}
	k := ridge.Dots(vectors, landmarks)
	for _, features := range []func(*reading) iter.Seq[uint64]{phrases, letterRuns} {
		kernel.Blend(k, 1, k, 1, ridge.Cosines(len(peers), func(i int) iter.Seq[uint64] { return features(&peers[i]) }, landmarks))
	}
	for i := range k.Rows {
		row := k.Row(i)
		for j, sum := range row {
			mean := sum / 3
			row[j] = constant + mean + cubic*mean*mean*mean
		}
	}
	addTraits(k, standardized(peers), landmarks, linear, curved)
	return k
}

// likenessAcross is the kernel between answers to any questions that have references: their traits,
// and the words that they add to the reference or leave out of it, such as "not".
func likenessAcross(answers []reading, landmarks []int) kernel.Matrix {
	const part = 0.3 // of the words, a constant, and each kernel on the traits
	k := ridge.Cosines(len(answers), func(i int) iter.Seq[uint64] { return departures(&answers[i]) }, landmarks)
	kernel.Blend(k, part, k, part, kernel.Repeat(slices.Repeat([]float32{1}, k.Cols), k.Rows))
	traits := kernel.NewMatrix(len(answers), len(answers[0].traits))
	for i, r := range answers {
		for j, v := range r.traits {
			traits.Row(i)[j] = float32(v - 0.5)
		}
	}
	addTraits(k, traits, landmarks, part, part)
	return k
}

// addTraits adds a linear kernel and a rational quadratic one, which falls with distance.
func addTraits(k, traits kernel.Matrix, landmarks []int, linear, curved float32) {
	dots, squares := ridge.Dots(traits, landmarks), make([]float32, traits.Rows)
	for i := range squares {
		squares[i] = kernel.Dot(traits.Row(i), traits.Row(i))
	}
	for i := range k.Rows {
		row := k.Row(i)
		for j, dot := range dots.Row(i) {
			row[j] += linear*dot + curved/(1+(squares[i]+squares[landmarks[j]])/2-dot)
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
