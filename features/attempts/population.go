package attempts

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"tracebook/internal/job"
	"tracebook/internal/slicer"
	"tracebook/internal/store"
)

const (
	// fullSlice is the SliceSize wherever memory allows, so that more memory changes no result.
	fullSlice = 1 << 20
	// sliceBytes of DuckDB's memory go to each row of a slice, while it is counted and sorted.
	sliceBytes = 1000
)

// population is numbered students, to be cut into slices or drawn from.
type population struct {
	// SliceSize bounds the size of the students whose rows are made, and held, at one time.
	SliceSize int
	members   []member
}

// member is a student's part in slicing.
type member struct {
	Code int64 // which their scores go by
	Size int   // about how many attempts of one concept would take the same memory
}

func (m member) asMember() member { return m }

func newPopulation[T interface{ asMember() member }](ctx context.Context, db *store.DB, students []T) (population, error) {
	size, err := slicer.SizeFor(ctx, db, sliceBytes, fullSlice)
	p := population{SliceSize: int(size)}
	for _, student := range students {
		p.members = append(p.members, student.asMember())
	}
	return p, err
}

func (p *population) sizeOf(key int32) int { return p.members[key].Size }

// Keys lists the students for whom a condition holds.
func (p *population) Keys(holds func(key int) bool) (keys []int32) {
	for key := range p.members {
		if holds(key) {
			keys = append(keys, int32(key))
		}
	}
	return keys
}

// Everyone lists all students.
func (p *population) Everyone() []int32 { return p.Keys(func(int) bool { return true }) }

// IsOneSlice tells whether all students can be held at once.
func (p *population) IsOneSlice() bool { return slicer.Rows(p.Everyone(), p.sizeOf) <= p.SliceSize }

// Slices cuts a list of students into slices.
func (p *population) Slices(keys []int32) [][]int32 {
	return slicer.Cut(slicer.Size(p.SliceSize), keys, p.sizeOf)
}

// Draw returns, in order, as many of the students as fit a size, and at least one. The same
// students are drawn every night, but for the last few. One who does not fit is passed over.
func (p *population) Draw(keys []int32, size int) (drawn []int32) {
	if slicer.Rows(keys, p.sizeOf) <= size {
		return keys
	}
	queue := slices.SortedFunc(slices.Values(keys), func(a, b int32) int {
		return cmp.Compare(p.members[a].Code, p.members[b].Code)
	})
	for _, key := range queue {
		if p.sizeOf(key) <= size {
			drawn, size = append(drawn, key), size-p.sizeOf(key)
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
	size, err := slicer.SizeFor(ctx, j.DB, 2*sliceBytes, math.MaxInt)
	totals, unread := ReadTotals(ctx, j.DB)
	if err := errors.Join(err, unread); err != nil {
		return err
	}
	return j.SideBySide(ctx, j.Settings.Threads > 1 && totals.Attempts < int(size), first, second)
}
