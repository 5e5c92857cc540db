package ridge

import (
	"math"
	"slices"

	"tracebook/internal/numeric/kernel"
)

// AddRationalQuadratic adds to k, which is examples × landmarks, so much of the linear kernel of their
// features and so much of the rational quadratic one, which falls with distance.
func AddRationalQuadratic(k, examples, landmarks kernel.Matrix, linear, quadratic float32) {
	columns, dots, squares := Transposed(landmarks), kernel.NewMatrix(1, k.Cols), make([]float32, k.Cols)
	for j := range squares {
		squares[j] = kernel.Dot(landmarks.Row(j), landmarks.Row(j))
	}
	for i := range k.Rows {
		kernel.Mul(dots, kernel.Matrix{}, examples.Slice(i, i+1), columns)
		row, square := k.Row(i), kernel.Dot(examples.Row(i), examples.Row(i))
		for j, dot := range dots.Row(0) {
			row[j] += linear*dot + quadratic/(1+(square+squares[j])/2-dot)
		}
	}
}

// Cosines compares examples with landmarks by their sets of features. A feature counts once,
// weighted by the root of its inverse document frequency. A set's length is pivoted toward
// the mean length, so that having more of the same features counts for something.
type Cosines struct {
	Features    []feature
	Slots       []int32 // a hash table of places in Features, from 1; a map would take twice as long
	UnknownIDF  float32 // of a feature that the population lacks
	MeanSquared float32
	Shared      int32    // how many features several landmarks have
	Landmarks   []sparse // over those
}

// Features appends a hash of each feature that an example has.
type Features func(found []uint64, example int) []uint64

type feature struct {
	Hash uint64
	IDF  float32 // its root
	// How many landmarks have it. If one does, Place is that landmark; if more, a place among the shared.
	Landmarks, Place int32
	count, lastSeen  int32 // members that have it, and the last of them, from 1
}

type sparse struct {
	Places  []int32
	Weights []float32
	Scale   float32 // which brought it to length
}

func (c *Cosines) slot(hash uint64) *int32 {
	for i := hash >> 32; ; i++ {
		if slot := &c.Slots[i&uint64(len(c.Slots)-1)]; *slot == 0 || c.Features[*slot-1].Hash == hash {
			return slot
		}
	}
}

// add returns a feature's place, giving it the next one if it is new.
func (c *Cosines) add(hash uint64) int32 {
	if 4*len(c.Features) > len(c.Slots) {
		c.Slots = make([]int32, 2*len(c.Slots))
		for n, f := range c.Features {
			*c.slot(f.Hash) = int32(n + 1)
		}
	}
	slot := c.slot(hash)
	if *slot == 0 {
		c.Features, *slot = append(c.Features, feature{Hash: hash}), int32(len(c.Features)+1)
	}
	return *slot - 1
}

// NewCosines learns how rare each feature is in a population, of which the landmarks, in rising order, are members.
func NewCosines(population int, features Features, landmarks []int) *Cosines {
	idf := func(count int32) float32 {
		return float32(math.Sqrt(1 + math.Log(float64(population+1)/float64(count+1))))
	}
	c := &Cosines{Slots: make([]int32, 1024), UnknownIDF: idf(1)}
	var hashes []uint64
	var sets [][]int32
	var set []int32
	for i := range population {
		hashes, set = features(hashes[:0], i), set[:0]
		for _, hash := range hashes {
			n := c.add(hash)
			if f := &c.Features[n]; f.lastSeen <= int32(i) {
				set, f.count, f.lastSeen = append(set, n), f.count+1, int32(i+1)
			}
		}
		if len(sets) < len(landmarks) && landmarks[len(sets)] == i {
			sets = append(sets, slices.Clone(set))
		}
	}
	for n := range c.Features {
		f := &c.Features[n]
		f.IDF = idf(f.count)
		c.MeanSquared += float32(f.count) * f.IDF * f.IDF / float32(population)
	}
	for j, set := range sets {
		for _, n := range set {
			f := &c.Features[n]
			if f.Landmarks++; f.Landmarks == 1 {
				f.Place = int32(j)
			} else if f.Landmarks == 2 {
				f.Place, c.Shared = c.Shared, c.Shared+1
			}
		}
	}
	for _, set := range sets {
		c.Landmarks = append(c.Landmarks, c.weigh(set, 0))
	}
	return c
}

// weigh returns a set's shared features.
func (c *Cosines) weigh(set []int32, unknown int) sparse {
	const pivot = 0.6
	squared := float32(unknown) * c.UnknownIDF * c.UnknownIDF
	for _, n := range set {
		squared += c.Features[n].IDF * c.Features[n].IDF
	}
	scale := float32(1 / math.Sqrt(float64(max((1-pivot)*squared+pivot*c.MeanSquared, 1))))
	shared := sparse{make([]int32, 0, len(set)), make([]float32, 0, len(set)), scale}
	for _, n := range set {
		if f := &c.Features[n]; f.Landmarks > 1 {
			shared.Places, shared.Weights = append(shared.Places, f.Place), append(shared.Weights, scale*f.IDF)
		}
	}
	return shared
}

// AddTo adds to k, which is examples × landmarks, each example's cosine with each landmark.
func (c *Cosines) AddTo(k kernel.Matrix, features Features) {
	examples, lastSeen := make([]sparse, k.Rows), make([]int32, len(c.Features))
	var set []int32
	var hashes, unknown []uint64
	for i := range examples {
		hashes, set, unknown = features(hashes[:0], i), set[:0], unknown[:0]
		for _, hash := range hashes {
			if n := *c.slot(hash) - 1; n < 0 {
				unknown = append(unknown, hash)
			} else if lastSeen[n] <= int32(i) {
				set, lastSeen[n] = append(set, n), int32(i+1)
			}
		}
		slices.Sort(unknown)
		examples[i] = c.weigh(set, len(slices.Compact(unknown)))
		for _, n := range set {
			if f := &c.Features[n]; f.Landmarks == 1 {
				k.Row(i)[f.Place] += examples[i].Scale * c.Landmarks[f.Place].Scale * f.IDF * f.IDF
			}
		}
	}
	c.addShared(k, examples)
}

func (c *Cosines) addShared(k kernel.Matrix, examples []sparse) {
	const width = 64 // landmarks at a time, so that the table's common rows stay in cache
	table, sums := kernel.NewMatrix(int(c.Shared), min(width, k.Cols)), make([]float32, width)
	for from := 0; from < k.Cols; from += width {
		block := c.Landmarks[from:min(from+width, k.Cols)]
		for j, landmark := range block {
			for n, place := range landmark.Places {
				table.Row(int(place))[j] = landmark.Weights[n]
			}
		}
		for i, example := range examples {
			if len(example.Places) > 0 {
				kernel.Gather(sums[:len(block)], table.Columns(0, len(block)), example.Places, example.Weights)
				kernel.Axpy(k.Row(i)[from:], 1, sums[:len(block)])
			}
		}
		for j, landmark := range block {
			for _, place := range landmark.Places {
				table.Row(int(place))[j] = 0
			}
		}
	}
}
