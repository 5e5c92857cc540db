// Package forest is a random forest of regression trees over yes-or-no features.
package forest

import (
	"math"
	"math/rand/v2"
	"slices"

	"tracebook/internal/kernel"
)

const (
	trees                 = 64
	sampled               = 0.63 // the share of the targets that a tree sees
	triedOneIn            = 4    // of the features, at each split
	smallestLeaf, deepest = 2, 24
)

// Predict fits the targets that are not NaN, from features that are 0 or 1, and returns a prediction
// for every example. That of an example with a target comes from the trees that did not see it.
func Predict(features kernel.Matrix, targets []float64) []float64 {
	g := grower{
		features: features, targets: targets, random: rand.New(rand.NewPCG(1, 1)),
		sums: make([]float32, features.Cols), counts: make([]float32, features.Cols),
		totals: make([]float64, len(targets)), votes: make([]float64, len(targets)),
		ones: slices.Repeat([]float32{1}, len(targets)),
	}
	var seen, unseen []int32
	for range trees {
		seen, unseen = seen[:0], unseen[:0]
		for i, target := range targets {
			if !math.IsNaN(target) && g.random.Float64() < sampled {
				seen = append(seen, int32(i))
			} else {
				unseen = append(unseen, int32(i))
			}
		}
		if len(seen) > 0 {
			g.grow(seen, unseen, 0)
		}
	}
	for i, votes := range g.votes {
		g.totals[i] /= max(votes, 1)
	}
	return g.totals
}

// grower keeps no tree: the examples to predict go down it as it grows.
type grower struct {
	features      kernel.Matrix
	targets       []float64
	random        *rand.Rand
	totals, votes []float64
	ones, values  []float32 // by example
	sums, counts  []float32 // by feature
}

func (g *grower) grow(seen, unseen []int32, depth int) {
	if len(unseen) == 0 {
		return
	}
	var mean float64
	for _, i := range seen {
		mean += g.targets[i] / float64(len(seen))
	}
	if depth < deepest && len(seen) >= 2*smallestLeaf {
		if feature, found := g.bestSplit(seen, mean); found {
			s, u := g.partition(seen, feature), g.partition(unseen, feature)
			g.grow(seen[:s], unseen[:u], depth+1)
			g.grow(seen[s:], unseen[u:], depth+1)
			return
		}
	}
	for _, i := range unseen {
		g.totals[i] += mean
		g.votes[i]++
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
		if squared := g.sums[j] * g.sums[j]; squared > best*with*without && with >= smallestLeaf && without >= smallestLeaf {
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
