// Package forest is a random forest of regression trees over yes-or-no features.
package forest

import (
	"math"
	"math/rand/v2"
	"slices"

	"tracebook/internal/numeric/kernel"
)

const (
	trees                 = 64
	sampled               = 0.63 // the share of the targets that a tree sees
	mostSeen              = 3500 // by a tree, on average
	triedOneIn            = 4    // of the features, at each split
	smallestLeaf, deepest = 2, 24
)

// Forest is the trees, end to end. With none, every prediction is 0.
type Forest struct {
	Roots []int32
	Nodes []node
}

// node sends an example with its feature to the next node, and any other to Without, which is 0 in a leaf.
type node struct {
	Feature, Without int32
	Mean             float32
}

// Predict takes features like those that Fit took.
func (f Forest) Predict(features kernel.Matrix) []float64 {
	const block = 64 // examples, which stay in cache while each tree passes over them
	predictions := make([]float64, features.Rows)
	for from := 0; from < features.Rows; from += block {
		for _, root := range f.Roots {
			for i := from; i < min(from+block, features.Rows); i++ {
				predictions[i] += f.leaf(root, features.Row(i)) / float64(len(f.Roots))
			}
		}
	}
	return predictions
}

func (f Forest) leaf(at int32, features []float32) float64 {
	for f.Nodes[at].Without != 0 {
		if n := f.Nodes[at]; features[n.Feature] != 0 {
			at++
		} else {
			at = n.Without
		}
	}
	return float64(f.Nodes[at].Mean)
}

// Fit learns the targets that are not NaN, from features that are 0 or 1, and returns a prediction
// for every example. That of an example with a target comes from the trees that did not see it.
func Fit(features kernel.Matrix, targets []float64) ([]float64, Forest) {
	g := grower{
		features: features, targets: targets, random: rand.New(rand.NewPCG(1, 1)),
		sums: make([]float32, features.Cols), counts: make([]float32, features.Cols),
		ones: slices.Repeat([]float32{1}, len(targets)),
	}
	totals, votes := make([]float64, len(targets)), make([]float64, len(targets))
	known := 0.0
	for _, target := range targets {
		if !math.IsNaN(target) {
			known++
		}
	}
	share := min(sampled, mostSeen/known)
	var seen, unseen []int32
	for range trees {
		seen, unseen = seen[:0], unseen[:0]
		for i, target := range targets {
			if !math.IsNaN(target) && g.random.Float64() < share {
				seen = append(seen, int32(i))
			} else {
				unseen = append(unseen, int32(i))
			}
		}
		if len(seen) == 0 {
			continue
		}
		root := int32(len(g.Nodes))
		g.Roots = append(g.Roots, root)
		g.grow(seen, 0)
		for _, i := range unseen {
			totals[i], votes[i] = totals[i]+g.leaf(root, features.Row(int(i))), votes[i]+1
		}
	}
	for i := range totals {
		totals[i] /= max(votes[i], 1)
	}
	return totals, g.Forest
}

type grower struct {
	Forest
	features     kernel.Matrix
	targets      []float64
	random       *rand.Rand
	ones, values []float32 // by example
	sums, counts []float32 // by feature
}

func (g *grower) grow(seen []int32, depth int) {
	var mean float64
	for _, i := range seen {
		mean += g.targets[i]
	}
	mean /= float64(len(seen))
	at := len(g.Nodes)
	g.Nodes = append(g.Nodes, node{Mean: float32(mean)})
	if depth == deepest || len(seen) < 2*smallestLeaf {
		return
	}
	if feature, found := g.bestSplit(seen, mean); found {
		with := g.partition(seen, feature)
		g.grow(seen[:with], depth+1)
		g.Nodes[at].Feature, g.Nodes[at].Without = int32(feature), int32(len(g.Nodes))
		g.grow(seen[with:], depth+1)
	}
}

// bestSplit finds, among some of the features, the one that most lowers the squared error.
func (g *grower) bestSplit(seen []int32, mean float64) (feature int, found bool) {
	g.values = g.values[:0]
	for _, i := range seen {
		g.values = append(g.values, float32(g.targets[i]-mean))
	}
	kernel.Gather(g.sums, g.features, seen, g.values)
	kernel.Gather(g.counts, g.features, seen, g.ones)
	best, n := float32(1e-9), float32(len(seen))
	for j := g.random.IntN(triedOneIn); j < len(g.sums); j += 1 + g.random.IntN(2*triedOneIn-1) {
		with, without := g.counts[j], n-g.counts[j]
		if squared := g.sums[j] * g.sums[j]; squared > best*with*without && min(with, without) >= smallestLeaf {
			best, feature, found = squared/(with*without), j, true
		}
	}
	return feature, found
}

// partition moves the examples that have a feature to the front, and counts them.
func (g *grower) partition(examples []int32, feature int) (with int) {
	for n, i := range examples {
		if g.features.Data[int(i)*g.features.Stride+feature] != 0 {
			examples[with], examples[n] = i, examples[with]
			with++
		}
	}
	return with
}
