package grading

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"tracebook/internal/numeric/kernel"
)

// signs describe an answer by yes-or-no features: whether each trait is above each of its quantiles,
// and whether the answer has each of the commonest keys.
type signs struct {
	cuts    [][]float64 // by trait
	keys    func(*reading) iter.Seq[uint64]
	columns map[uint64]int
	width   int
}

func newSigns(answers []reading, quantiles int, keys func(*reading) iter.Seq[uint64], mostKeys int) *signs {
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
	s := &signs{cuts: make([][]float64, len(answers[0].traits)), keys: keys, columns: map[uint64]int{}, width: len(answers[0].traits) * quantiles}
	for _, key := range common[:min(len(common), mostKeys)] {
		s.columns[key], s.width = s.width, s.width+1
	}
	sorted := make([]float64, len(answers))
	for t := range s.cuts {
		for i := range answers {
			sorted[i] = answers[i].traits[t]
		}
		slices.Sort(sorted)
		for q := range quantiles {
			s.cuts[t] = append(s.cuts[t], sorted[len(sorted)*(2*q+1)/(2*quantiles)])
		}
	}
	return s
}

func (s *signs) of(answers []reading) kernel.Matrix {
	m := kernel.NewMatrix(len(answers), s.width)
	for i := range answers {
		row := m.Row(i)
		for t, cuts := range s.cuts {
			for q, cut := range cuts {
				row[t*len(cuts)+q] = float32(count(answers[i].traits[t] > cut))
			}
		}
		for key := range s.keys(&answers[i]) {
			if column, isCommon := s.columns[key]; isCommon {
				row[column] = 1
			}
		}
	}
	return m
}
