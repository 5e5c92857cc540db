package svd

import (
	"slices"

	"tracebook/internal/kernel"
	"tracebook/internal/parallel"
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
	return compress(cols, rows, Cells{cells.Cols, cells.Rows, cells.Values}).transpose()
}

// compress is a stable counting sort by row.
func compress(rows, cols int, cells Cells) Sparse {
	a := Sparse{rows, cols, make([]int, rows+1), make([]int32, len(cells.Values)), make([]float32, len(cells.Values))}
	for _, row := range cells.Rows {
		a.Starts[row+1]++
	}
	for i := range rows {
		a.Starts[i+1] += a.Starts[i]
	}
	next := slices.Clone(a.Starts)
	for i, row := range cells.Rows {
		a.Columns[next[row]], a.Values[next[row]] = cells.Cols[i], cells.Values[i]
		next[row]++
	}
	return a
}

func (a Sparse) transpose() Sparse {
	rows := make([]int32, len(a.Values))
	for i := range a.Rows {
		for entry := a.Starts[i]; entry < a.Starts[i+1]; entry++ {
			rows[entry] = int32(i)
		}
	}
	return compress(a.Cols, a.Rows, Cells{a.Columns, rows, a.Values})
}

// SquaredNorm is the sum of the squared entries, and so of the squared singular values.
func (a Sparse) SquaredNorm() (sum float64) {
	for _, v := range a.Values {
		sum += float64(v) * float64(v)
	}
	return sum
}

// mul sets dst = a·x − shift·base. Workers get equal shares of entries, since a frequent
// term's row is thousands of times as long as a rare one's.
func (a Sparse) mul(pool *parallel.Pool, dst, x kernel.Matrix, shift float32, base kernel.Matrix) {
	pool.Run(func(worker int) {
		first, last := pool.Share(worker, len(a.Values)+1)
		from, _ := slices.BinarySearch(a.Starts[:a.Rows], first)
		to, _ := slices.BinarySearch(a.Starts[:a.Rows], last)
		for i := from; i < to; i++ {
			start, end := a.Starts[i], a.Starts[i+1]
			kernel.Gather(dst.Row(i), x, a.Columns[start:end], a.Values[start:end])
			if shift != 0 {
				kernel.Axpy(dst.Row(i), -shift, base.Row(i))
			}
		}
	})
}
