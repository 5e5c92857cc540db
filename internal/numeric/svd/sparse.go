package svd

import (
	"slices"

	"tracebook/internal/numeric/kernel"
	"tracebook/internal/numeric/parallel"
)

// Cells lists a sparse matrix's entries, each once, in any order.
type Cells struct {
	Rows, Cols []int32
	Values     []float32
}

// Sparse is a matrix in compressed rows.
type Sparse struct {
	Rows, Cols int
	Starts     []int // row i is entries Starts[i] to Starts[i+1]
	Columns    []int32
	Values     []float32
}

// NewSparse returns the same matrix whatever the order of the cells.
func NewSparse(rows, cols int, cells Cells) Sparse {
	byColumn, next := withRoomFor(cols, rows, cells.Cols)
	for i, col := range cells.Cols {
		byColumn.Columns[next[col]], byColumn.Values[next[col]] = cells.Rows[i], cells.Values[i]
		next[col]++
	}
	return byColumn.transpose()
}

// withRoomFor starts a counting sort of entries in the given rows. next is where each row's first goes.
func withRoomFor(rows, cols int, entries []int32) (a Sparse, next []int) {
	a = Sparse{rows, cols, make([]int, rows+1), make([]int32, len(entries)), make([]float32, len(entries))}
	for _, row := range entries {
		a.Starts[row+1]++
	}
	for i := range rows {
		a.Starts[i+1] += a.Starts[i]
	}
	return a, slices.Clone(a.Starts)
}

func (a Sparse) transpose() Sparse {
	t, next := withRoomFor(a.Cols, a.Rows, a.Columns[a.Starts[0]:a.Starts[a.Rows]])
	for i := range a.Rows {
		for entry := a.Starts[i]; entry < a.Starts[i+1]; entry++ {
			col := a.Columns[entry]
			t.Columns[next[col]], t.Values[next[col]] = int32(i), a.Values[entry]
			next[col]++
		}
	}
	return t
}

// slice views rows [from, to).
func (a Sparse) slice(from, to int) Sparse {
	return Sparse{to - from, a.Cols, a.Starts[from : to+1], a.Columns, a.Values}
}

// SquaredNorm is the sum of the squared entries, and so of the squared singular values.
func (a Sparse) SquaredNorm() (sum float64) {
	for _, v := range a.Values {
		sum += float64(v) * float64(v)
	}
	return sum
}

// mul sets dst = a·x + factor·base, where base may be dst. Workers get equal shares of entries, since a frequent
// term's row is thousands of times as long as a rare one's.
func (a Sparse) mul(pool *parallel.Pool, dst, x kernel.Matrix, factor float32, base kernel.Matrix) {
	pool.Run(func(worker int) {
		first, last := pool.Share(worker, a.Starts[a.Rows]-a.Starts[0]+1)
		from, _ := slices.BinarySearch(a.Starts[:a.Rows], a.Starts[0]+first)
		to, _ := slices.BinarySearch(a.Starts[:a.Rows], a.Starts[0]+last)
		saved := make([]float32, dst.Cols)
		for i := from; i < to; i++ {
			start, end := a.Starts[i], a.Starts[i+1]
			var addend []float32
			if factor != 0 {
				if addend = base.Row(i); &addend[0] == &dst.Row(i)[0] {
					addend = append(saved[:0], addend...)
				}
			}
			kernel.Gather(dst.Row(i), x, a.Columns[start:end], a.Values[start:end])
			if addend != nil {
				kernel.Axpy(dst.Row(i), factor, addend)
			}
		}
	})
}
