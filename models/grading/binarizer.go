package grading

import (
	"maps"
	"slices"

	"tracebook/internal/numeric/kernel"
	"tracebook/internal/text"
)

// binarizer makes the indicators that a forest splits on: whether each feature is above each of its
// quantiles, and whether the answer has each of the commonest sparse features.
type binarizer struct {
	Quantiles [][]float64 // by feature
	Columns   map[uint64]int
	Width     int
}

func newBinarizer(examples []example, quantiles int, sparse sparseFeatures, mostSparse int) *binarizer {
	b := &binarizer{Quantiles: make([][]float64, len(examples[0].features)), Columns: map[uint64]int{}}
	for j := range b.Quantiles {
		sorted := featureColumn(examples, j)
		slices.Sort(sorted)
		for q := range quantiles {
			b.Quantiles[j], b.Width = append(b.Quantiles[j], sorted[len(sorted)*(2*q+1)/(2*quantiles)]), b.Width+1
		}
	}
	counts := map[uint64]int{}
	for i := range examples {
		for _, hash := range text.NewSet(sparse(nil, &examples[i])) {
			counts[hash]++
		}
	}
	const rarest = 3
	maps.DeleteFunc(counts, func(_ uint64, count int) bool { return count < rarest })
	common := text.ByFrequency(counts)
	for _, hash := range common[:min(len(common), mostSparse)] {
		b.Columns[hash], b.Width = b.Width, b.Width+1
	}
	return b
}

// transform takes the kind of sparse features that newBinarizer took. A nil binarizer makes no rows.
func (b *binarizer) transform(examples []example, sparse sparseFeatures) (m kernel.Matrix) {
	if b == nil {
		return m
	}
	m = kernel.NewMatrix(len(examples), b.Width)
	for i := range examples {
		row := m.Row(i)
		for j, quantiles := range b.Quantiles {
			for q, quantile := range quantiles {
				row[j*len(quantiles)+q] = float32(indicator(examples[i].features[j] > quantile))
			}
		}
		for _, hash := range sparse(nil, &examples[i]) {
			if column, isCommon := b.Columns[hash]; isCommon {
				row[column] = 1
			}
		}
	}
	return m
}
