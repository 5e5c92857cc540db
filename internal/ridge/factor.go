package ridge

import (
	"math"

	"tracebook/internal/kernel"
)

// inverseFactor returns the lower triangular W with WᵀW = (a + ridge·I)⁻¹, for a positive
// semidefinite a, which it overwrites.
func inverseFactor(a kernel.Matrix, ridge float32) kernel.Matrix {
	w := kernel.NewMatrix(a.Rows, a.Rows)
	invertHalves(w, a, ridge)
	return w
}

// invertHalves is Cholesky's method by halves, so that nearly all of its work is matrix products.
func invertHalves(w, a kernel.Matrix, ridge float32) {
	n, half := a.Rows, a.Rows/2
	if n == 1 {
		w.Data[0] = float32(1 / math.Sqrt(float64(max(a.Data[0], 0)+ridge)))
		return
	}
	first, second := w.Slice(0, half).Columns(0, half), w.Slice(half, n).Columns(half, n)
	invertHalves(first, a.Slice(0, half).Columns(0, half), ridge)
	link := product(first, a.Slice(0, half).Columns(half, n))
	negated, rest := a.Slice(half, n).Columns(0, half), a.Slice(half, n).Columns(half, n)
	kernel.Transpose(negated, link)
	kernel.Blend(negated, -1, negated, 0, negated)
	kernel.Mul(rest, rest, negated, link)
	invertHalves(second, rest, ridge)
	kernel.Mul(w.Slice(half, n).Columns(0, half), kernel.Matrix{}, second, product(negated, first))
}

// solve is WᵀW·y.
func solve(w kernel.Matrix, y []float32) []float32 {
	x := make([]float32, len(y))
	for i := range y {
		kernel.Axpy(x, kernel.Dot(w.Row(i), y), w.Row(i))
	}
	return x
}

func product(a, b kernel.Matrix) kernel.Matrix {
	c := kernel.NewMatrix(a.Rows, b.Cols)
	kernel.Mul(c, kernel.Matrix{}, a, b)
	return c
}

func transposed(m kernel.Matrix) kernel.Matrix {
	t := kernel.NewMatrix(m.Cols, m.Rows)
	kernel.Transpose(t, m)
	return t
}

func pick(m kernel.Matrix, rows []int) kernel.Matrix {
	picked := kernel.NewMatrix(len(rows), m.Cols)
	for n, i := range rows {
		copy(picked.Row(n), m.Row(i))
	}
	return picked
}
