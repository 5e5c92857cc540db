package ridge

import (
	"iter"
	"math"

	"tracebook/internal/kernel"
)

// Dots is the product of each row of m with each landmark row.
func Dots(m kernel.Matrix, landmarks []int) kernel.Matrix {
	return product(m, transposed(pick(m, landmarks)))
}

// Cosines compares each example's set of features with each landmark's. A feature counts once,
// weighted by the root of its inverse document frequency. A set's length is drawn toward
// the mean length, so that having more of the same features counts for something.
func Cosines(examples int, features func(example int) iter.Seq[uint64], landmarks []int) kernel.Matrix {
	const pivot = 0.6
	var meanSquared float32
	sets, counts := number(examples, features)
	// Only features that two examples share need a row in the table.
	rarity, places, shared := make([]float32, len(counts)), make([]int32, len(counts)), int32(0)
	for f, count := range counts {
		rarity[f], places[f] = float32(math.Sqrt(1+math.Log(float64(examples+1)/float64(count+1)))), shared
		meanSquared += float32(count) * rarity[f] * rarity[f] / float32(examples)
		if count > 1 {
			shared++
		}
	}
	weights, selves := make([][]float32, examples), make([]float32, examples)
	for i, set := range sets {
		var squared float32
		for _, f := range set {
			squared += rarity[f] * rarity[f]
		}
		scale := float32(1 / math.Sqrt(float64(max((1-pivot)*squared+pivot*meanSquared, 1))))
		selves[i] = squared * scale * scale
		sets[i], weights[i] = set[:0], make([]float32, 0, len(set))
		for _, f := range set {
			if counts[f] > 1 {
				sets[i], weights[i] = append(sets[i], places[f]), append(weights[i], scale*rarity[f])
			}
		}
	}

	const width = 64 // landmarks at a time, so that the table's common rows stay in cache
	cosines, table := kernel.NewMatrix(examples, len(landmarks)), kernel.NewMatrix(int(shared), min(width, len(landmarks)))
	for from := 0; from < len(landmarks); from += width {
		block := landmarks[from:min(from+width, len(landmarks))]
		table.Clear()
		for j, i := range block {
			for n, place := range sets[i] {
				table.Row(int(place))[j] = weights[i][n]
			}
		}
		for i, set := range sets {
			if len(set) > 0 {
				kernel.Gather(cosines.Row(i)[from:from+len(block)], table.Columns(0, len(block)), set, weights[i])
			}
		}
	}
	for j, i := range landmarks {
		cosines.Row(i)[j] = selves[i]
	}
	return cosines
}

// number returns each example's distinct features, numbered from 0, and how many examples have each.
func number(examples int, features func(example int) iter.Seq[uint64]) (sets [][]int32, counts []int32) {
	sets = make([][]int32, examples)
	numbers := map[uint64]int32{}
	var lastSeen []int
	for i := range sets {
		for feature := range features(i) {
			f, seen := numbers[feature]
			if !seen {
				f = int32(len(counts))
				numbers[feature], counts, lastSeen = f, append(counts, 0), append(lastSeen, -1)
			}
			if lastSeen[f] != i {
				sets[i], counts[f], lastSeen[f] = append(sets[i], f), counts[f]+1, i
			}
		}
	}
	return sets, counts
}
