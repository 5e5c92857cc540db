package grading

import (
	"iter"
	"slices"

	"tracebook/internal/numeric/kernel"
	"tracebook/internal/numeric/ridge"
)

// likenessWithin is the kernel between answers to one question: their meaning, words and letters in
// equal parts, and their traits. The constant lets a question's mean move; the cube favours near copies.
type likenessWithin struct {
	dimensions       int
	meanings         ridge.Dots
	phrases, letters *ridge.Cosines
	traits           nearness
}

func newLikenessWithin(peers []reading, dimensions int, landmarks []int) *likenessWithin {
	chosen := picked(peers, landmarks)
	return &likenessWithin{
		dimensions, ridge.NewDots(vectors(chosen, dimensions)),
		ridge.NewCosines(len(peers), keysOf(peers, phrases), landmarks), ridge.NewCosines(len(peers), keysOf(peers, letterRuns), landmarks),
		newNearness(scaledTraits(chosen)),
	}
}

// of is answers × landmarks.
func (l *likenessWithin) of(answers []reading) kernel.Matrix {
	const constant, cubic, linear, curved = 0.3, 0.3, 0.1, 0.2
	k := kernel.NewMatrix(len(answers), len(l.traits.squares))
	l.meanings.Into(k, vectors(answers, l.dimensions))
	l.phrases.AddTo(k, keysOf(answers, phrases))
	l.letters.AddTo(k, keysOf(answers, letterRuns))
	for i := range k.Rows {
		row := k.Row(i)
		for j, sum := range row {
			mean := sum * (1.0 / 3)
			row[j] = constant + mean + cubic*mean*mean*mean
		}
	}
	l.traits.addTo(k, scaledTraits(answers), linear, curved)
	return k
}

// likenessAcross is the kernel between answers to any questions that have references: their traits,
// and the words that they add to the reference or leave out of it, such as "not".
type likenessAcross struct {
	departures *ridge.Cosines
	traits     nearness
}

func newLikenessAcross(answers []reading, landmarks []int) *likenessAcross {
	return &likenessAcross{ridge.NewCosines(len(answers), keysOf(answers, departures), landmarks), newNearness(centredTraits(picked(answers, landmarks)))}
}

// of is answers × landmarks.
func (l *likenessAcross) of(answers []reading) kernel.Matrix {
	const part = 0.3 // of the words, a constant, and each kernel on the traits
	k := kernel.NewMatrix(len(answers), len(l.traits.squares))
	l.departures.AddTo(k, keysOf(answers, departures))
	kernel.Blend(k, part, k, part, kernel.Repeat(slices.Repeat([]float32{1}, k.Cols), k.Rows))
	l.traits.addTo(k, centredTraits(answers), part, part)
	return k
}

// nearness compares traits with the landmarks'.
type nearness struct {
	dots    ridge.Dots
	squares []float32
}

func newNearness(landmarks kernel.Matrix) nearness {
	n := nearness{dots: ridge.NewDots(landmarks)}
	for j := range landmarks.Rows {
		n.squares = append(n.squares, kernel.Dot(landmarks.Row(j), landmarks.Row(j)))
	}
	return n
}

// addTo adds a linear kernel and a rational quadratic one, which falls with distance.
func (n nearness) addTo(k, traits kernel.Matrix, linear, curved float32) {
	dots, squares := kernel.NewMatrix(1, k.Cols), n.squares
	for i := range k.Rows {
		n.dots.Into(dots, traits.Slice(i, i+1))
		row, square := k.Row(i), kernel.Dot(traits.Row(i), traits.Row(i))
		for j, dot := range dots.Row(0) {
			row[j] += linear*dot + curved/(1+(square+squares[j])/2-dot)
		}
	}
}

func keysOf(answers []reading, keys func(*reading) iter.Seq[uint64]) func(int) iter.Seq[uint64] {
	return func(i int) iter.Seq[uint64] { return keys(&answers[i]) }
}

func vectors(answers []reading, dimensions int) kernel.Matrix {
	m := kernel.NewMatrix(len(answers), max(dimensions, 1))
	for i := range answers {
		copy(m.Row(i), answers[i].vector)
	}
	return m
}

func centredTraits(answers []reading) kernel.Matrix {
	m := kernel.NewMatrix(len(answers), len(answers[0].traits))
	for i := range answers {
		for j, v := range answers[i].traits {
			m.Row(i)[j] = float32(v - 0.5)
		}
	}
	return m
}

func scaledTraits(answers []reading) kernel.Matrix {
	m := kernel.NewMatrix(len(answers), len(answers[0].scaled))
	for i := range answers {
		copy(m.Row(i), answers[i].scaled)
	}
	return m
}
