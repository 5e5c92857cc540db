package features

import (
	"cmp"
	"context"
	"slices"
)

const (
	// fullSlice is the SliceSize wherever memory allows, so that more memory changes no result.
	fullSlice = 1 << 20
	// sliceBytes of DuckDB's memory go to each row of a slice, while it is counted and sorted.
	sliceBytes = 1000
)

func (s *Sequences) sizeSlices(ctx context.Context) error {
	limit, err := s.db.MemoryLimit(ctx)
	s.SliceSize = int(min(fullSlice, limit/sliceBytes))
	return err
}

// Keys lists the students for whom a condition holds.
func (s *Sequences) Keys(holds func(key int) bool) (keys []int32) {
	for key := range s.Students {
		if holds(key) {
			keys = append(keys, int32(key))
		}
	}
	return keys
}

// Everyone lists all students.
func (s *Sequences) Everyone() []int32 { return s.Keys(func(int) bool { return true }) }

// IsOneSlice tells whether the windows of all students can be held at once.
func (s *Sequences) IsOneSlice() bool { return s.Size(s.Everyone()) <= s.SliceSize }

// Size adds up the students' sizes.
func (s *Sequences) Size(keys []int32) (size int) {
	for _, key := range keys {
		size += s.Students[key].Size
	}
	return size
}

// Slices cuts a list of students into as few runs of like size as keep to SliceSize, give or take a student.
func (s *Sequences) Slices(keys []int32) (runs [][]int32) {
	total := s.Size(keys)
	count, start, size := (total+s.SliceSize-1)/s.SliceSize, 0, 0
	for i, key := range keys {
		before := size
		if size += s.Students[key].Size; size*count/total > before*count/total {
			runs, start = append(runs, keys[start:i+1]), i+1
		}
	}
	return runs
}

// Draw returns, in order, as many of the students as fit a size, and at least one. The same
// students are drawn every night, but for the last few. One who does not fit is passed over.
func (s *Sequences) Draw(keys []int32, size int) []int32 {
	if s.Size(keys) <= size {
		return keys
	}
	queue := slices.SortedFunc(slices.Values(keys), func(a, b int32) int { return cmp.Compare(s.Students[a].Code, s.Students[b].Code) })
	var drawn []int32
	for _, key := range queue {
		if s.Students[key].Size <= size {
			drawn, size = append(drawn, key), size-s.Students[key].Size
		}
	}
	if drawn == nil {
		return queue[:1]
	}
	slices.Sort(drawn)
	return drawn
}
