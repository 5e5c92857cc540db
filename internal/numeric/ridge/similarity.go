package ridge

import (
	"iter"
	"math"
	"slices"

	"tracebook/internal/numeric/kernel"
)

// Dots compares examples with landmarks by the product of their rows.
type Dots struct{ transposed kernel.Matrix }

// NewDots takes the landmarks' rows.
func NewDots(landmarks kernel.Matrix) Dots { return Dots{transposed(landmarks)} }

// Into sets k, which is examples × landmarks.
func (d Dots) Into(k, examples kernel.Matrix) { kernel.Mul(k, kernel.Matrix{}, examples, d.transposed) }

// Cosines compares examples with landmarks by their sets of features. A feature counts once,
// weighted by the root of its inverse document frequency. A set's length is drawn toward
// the mean length, so that having more of the same features counts for something.
type Cosines struct {
	numbers     map[uint64]int32
	features    []feature
	rarest      float32 // the weight of a feature that the population lacks
	meanSquared float32
	shared      int32    // how many features several landmarks have
	landmarks   []sparse // over those
	scales      []float32
}

type feature struct {
	rarity float32
	// How many landmarks have it. If one does, place is that landmark; if more, a place among the shared.
	landmarks, place int32
}

type sparse struct {
	places  []int32
	weights []float32
}

// NewCosines learns how rare each feature is in a population, of which the landmarks, in rising order, are members.
func NewCosines(population int, features func(member int) iter.Seq[uint64], landmarks []int) *Cosines {
	c := &Cosines{numbers: map[uint64]int32{}}
	counts, sets := c.count(population, features, landmarks)
	rarity := func(count int32) float32 {
		return float32(math.Sqrt(1 + math.Log(float64(population+1)/float64(count+1))))
	}
	c.features, c.rarest = make([]feature, len(counts)), rarity(1)
	for f, count := range counts {
		c.features[f].rarity = rarity(count)
		c.meanSquared += float32(count) * c.features[f].rarity * c.features[f].rarity / float32(population)
	}
	for j, set := range sets {
		for _, number := range set {
			f := &c.features[number]
			if f.landmarks++; f.landmarks == 1 {
				f.place = int32(j)
			} else if f.landmarks == 2 {
				f.place, c.shared = c.shared, c.shared+1
			}
		}
	}
	for _, set := range sets {
		shared, scale := c.weigh(set, 0)
		c.landmarks, c.scales = append(c.landmarks, shared), append(c.scales, scale)
	}
	return c
}

// count numbers the features, and returns how many members have each, and each landmark's.
func (c *Cosines) count(population int, features func(member int) iter.Seq[uint64], landmarks []int) (counts []int32, sets [][]int32) {
	var lastSeen, set []int32
	for i := range int32(population) {
		set = set[:0]
		for key := range features(int(i)) {
			f, seen := c.numbers[key]
			if !seen {
				f = int32(len(counts))
				c.numbers[key], counts, lastSeen = f, append(counts, 0), append(lastSeen, -1)
			}
			if lastSeen[f] != i {
				set, counts[f], lastSeen[f] = append(set, f), counts[f]+1, i
			}
		}
		if len(sets) < len(landmarks) && landmarks[len(sets)] == int(i) {
			sets = append(sets, slices.Clone(set))
		}
	}
	return counts, sets
}

// weigh returns a set's shared features, and the factor that brings it to length.
func (c *Cosines) weigh(set []int32, unknown int) (shared sparse, scale float32) {
	const pivot = 0.6
	squared := float32(unknown) * c.rarest * c.rarest
	for _, number := range set {
		squared += c.features[number].rarity * c.features[number].rarity
	}
	scale = float32(1 / math.Sqrt(float64(max((1-pivot)*squared+pivot*c.meanSquared, 1))))
	shared = sparse{make([]int32, 0, len(set)), make([]float32, 0, len(set))}
	for _, number := range set {
		if f := c.features[number]; f.landmarks > 1 {
			shared.places, shared.weights = append(shared.places, f.place), append(shared.weights, scale*f.rarity)
		}
	}
	return shared, scale
}

// AddTo adds to k, which is examples × landmarks, each example's cosine with each landmark.
func (c *Cosines) AddTo(k kernel.Matrix, features func(example int) iter.Seq[uint64]) {
	examples, lastSeen := make([]sparse, k.Rows), make([]int32, len(c.features))
	var set []int32
	var unknown []uint64
	for i := range examples {
		set, unknown = set[:0], unknown[:0]
		for key := range features(i) {
			if f, isKnown := c.numbers[key]; !isKnown {
				unknown = append(unknown, key)
			} else if lastSeen[f] <= int32(i) {
				set, lastSeen[f] = append(set, f), int32(i+1)
			}
		}
		slices.Sort(unknown)
		shared, scale := c.weigh(set, len(slices.Compact(unknown)))
		examples[i] = shared
		row := k.Row(i)
		for _, number := range set {
			if f := c.features[number]; f.landmarks == 1 {
				row[f.place] += scale * c.scales[f.place] * f.rarity * f.rarity
			}
		}
	}
	c.addShared(k, examples)
}

func (c *Cosines) addShared(k kernel.Matrix, examples []sparse) {
	const width = 64 // landmarks at a time, so that the table's common rows stay in cache
	table, sums := kernel.NewMatrix(int(c.shared), min(width, k.Cols)), make([]float32, width)
	for from := 0; from < k.Cols; from += width {
		block := c.landmarks[from:min(from+width, k.Cols)]
		for j, landmark := range block {
			for n, place := range landmark.places {
				table.Row(int(place))[j] = landmark.weights[n]
			}
		}
		for i, example := range examples {
			if len(example.places) > 0 {
				kernel.Gather(sums[:len(block)], table.Columns(0, len(block)), example.places, example.weights)
				kernel.Axpy(k.Row(i)[from:], 1, sums[:len(block)])
			}
		}
		for j, landmark := range block {
			for _, place := range landmark.places {
				table.Row(int(place))[j] = 0
			}
		}
	}
}
