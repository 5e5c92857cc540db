package grading

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"tracebook/internal/kernel"
)

// signs describes each answer by yes-or-no features: whether each trait is above each of its quantiles,
// and whether the answer has each of the commonest keys.
func signs(answers []reading, quantiles int, keys func(*reading) iter.Seq[uint64], mostKeys int) kernel.Matrix {
	const rarest = 3
	counts, lastSeen := map[uint64]int{}, map[uint64]int{}
	for i := range answers {
		for key := range keys(&answers[i]) {
			if lastSeen[key] <= i {
				counts[key], lastSeen[key] = counts[key]+1, i+1
			}
		}
	}
	maps.DeleteFunc(counts, func(_ uint64, count int) bool { return count < rarest })
	common := slices.SortedFunc(maps.Keys(counts), func(a, b uint64) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	columns, first := map[uint64]int{}, len(answers[0].traits)*quantiles
	for n, key := range common[:min(len(common), mostKeys)] {
		columns[key] = first + n
	}

	m, sorted := kernel.NewMatrix(len(answers), first+len(columns)), make([]float64, len(answers))
	for t := range answers[0].traits {
		for i := range answers {
			sorted[i] = answers[i].traits[t]
		}
		slices.Sort(sorted)
		for i := range answers {
			for q := range quantiles {
				m.Row(i)[t*quantiles+q] = float32(count(answers[i].traits[t] > sorted[len(sorted)*(2*q+1)/(2*quantiles)]))
			}
		}
	}
	for i := range answers {
		for key := range keys(&answers[i]) {
			if column, isCommon := columns[key]; isCommon {
				m.Row(i)[column] = 1
			}
		}
	}
	return m
}
