package attempts

import (
	"cmp"
	"context"
	"slices"

	"tracebook/internal/job"
	"tracebook/internal/store"
)

const (
	// fullSlice is the SliceSize wherever memory allows, so that more memory changes no result.
	fullSlice = 1 << 20
	// sliceBytes of DuckDB's memory go to each row of a slice, while it is counted and sorted.
	sliceBytes = 1000
)

// slicer parts numbered students into slices that fit in memory.
type slicer struct {
	// SliceSize bounds the Size of the students whose rows are made, and held, at one time.
	SliceSize int
	describe  func(student int32) (size int, code int64)
}

func (s *slicer) sizeSlices(ctx context.Context, db *store.DB, describe func(int32) (int, int64)) error {
	limit, err := db.MemoryLimit(ctx)
	s.SliceSize, s.describe = int(min(fullSlice, limit/sliceBytes)), describe
	return err
}

func (s *slicer) sizeOf(student int32) int {
	size, _ := s.describe(student)
	return size
}

func (s *slicer) codeOf(student int32) int64 {
	_, code := s.describe(student)
	return code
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
func (s *slicer) Size(keys []int32) (size int) {
	for _, key := range keys {
		size += s.sizeOf(key)
	}
	return size
}

// Slices cuts a list of students into as few runs of like size as keep to SliceSize, give or take a student.
func (s *slicer) Slices(keys []int32) (runs [][]int32) {
	total := s.Size(keys)
	count, start, size := (total+s.SliceSize-1)/s.SliceSize, 0, 0
	for i, key := range keys {
		before := size
		if size += s.sizeOf(key); size*count/total > before*count/total {
			runs, start = append(runs, keys[start:i+1]), i+1
		}
	}
	return runs
}

// Draw returns, in order, as many of the students as fit a size, and at least one. The same
// students are drawn every night, but for the last few. One who does not fit is passed over.
func (s *slicer) Draw(keys []int32, size int) []int32 {
	if s.Size(keys) <= size {
		return keys
	}
	queue := slices.SortedFunc(slices.Values(keys), func(a, b int32) int { return cmp.Compare(s.codeOf(a), s.codeOf(b)) })
	var drawn []int32
	for _, key := range queue {
		if s.sizeOf(key) <= size {
			drawn, size = append(drawn, key), size-s.sizeOf(key)
		}
	}
	if drawn == nil {
		return queue[:1]
	}
	slices.Sort(drawn)
	return drawn
}

// SideBySide is job.SideBySide for two steps that each hold a slice. They overlap only where memory holds the log twice.
func SideBySide(ctx context.Context, j *job.Job, first, second job.Step) error {
	limit, err := j.DB.MemoryLimit(ctx)
	if err != nil {
		return err
	}
	attempts, err := store.SelectOne[uint64](ctx, j.DB, "select attempts from attempt_totals")
	if err != nil {
		return err
	}
	return j.SideBySide(ctx, j.Settings.Threads > 1 && attempts < limit/sliceBytes/2, first, second)
}
