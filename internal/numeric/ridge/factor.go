package ridge

import (
	"math"

	"tracebook/internal/numeric/kernel"
)

// Products go by blocks of examples, to need little memory, and by tiles of columns, to skip the
// empty half of a triangle.
const blockRows, tileCols = 384, 128

// inverseFactor returns the lower triangular W with WᵀW = (a + ridge·I)⁻¹, for a positive
// semidefinite a, of which it reads the upper triangle, and which it overwrites.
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
	link := lowerTimes(first, a.Slice(0, half).Columns(half, n))
	negated, rest := a.Slice(half, n).Columns(0, half), a.Slice(half, n).Columns(half, n)
	kernel.Transpose(negated, link)
	kernel.Blend(negated, -1, negated, 0, negated)
	for left := 0; left < rest.Cols; left += tileCols {
		right := min(left+tileCols, rest.Cols)
		tile := rest.Slice(0, right).Columns(left, right)
		kernel.Mul(tile, tile, negated.Slice(0, right), link.Columns(left, right))
	}
	invertHalves(second, rest, ridge)
	w.Slice(half, n).Columns(0, half).CopyFrom(lowerTimes(second, Product(negated, first)))
}

// solve is WᵀW·y.
func solve(w kernel.Matrix, y []float32) []float32 {
	x := make([]float32, len(y))
	for i := range y {
		kernel.Axpy(x, kernel.Dot(w.Row(i), y), w.Row(i))
	}
	return x
}

// Product is a·b.
func Product(a, b kernel.Matrix) kernel.Matrix {
	c := kernel.NewMatrix(a.Rows, b.Cols)
	kernel.Mul(c, kernel.Matrix{}, a, b)
	return c
}

// timesUpper is a·upper, for an upper triangular matrix.
func timesUpper(a, upper kernel.Matrix) kernel.Matrix {
	c := kernel.NewMatrix(a.Rows, upper.Cols)
	for left := 0; left < c.Cols; left += tileCols {
		right := min(left+tileCols, c.Cols)
		kernel.Mul(c.Columns(left, right), kernel.Matrix{}, a.Columns(0, right), upper.Slice(0, right).Columns(left, right))
	}
	return c
}

// lowerTimes is lower·b, for a lower triangular matrix.
func lowerTimes(lower, b kernel.Matrix) kernel.Matrix {
	c := kernel.NewMatrix(lower.Rows, b.Cols)
	for top := 0; top < c.Rows; top += tileCols {
		bottom := min(top+tileCols, c.Rows)
		kernel.Mul(c.Slice(top, bottom), kernel.Matrix{}, lower.Slice(top, bottom).Columns(0, bottom), b.Slice(0, bottom))
	}
	return c
}

// addUpperGram adds mᵀ·m to the upper triangle of gram.
func addUpperGram(gram, m kernel.Matrix) {
	for left := 0; left < m.Cols; left += tileCols {
		right := min(left+tileCols, m.Cols)
		tile := gram.Slice(0, right).Columns(left, right)
		kernel.MulT(tile, tile, m.Columns(0, right), m.Columns(left, right))
	}
}

// Transposed is mᵀ.
func Transposed(m kernel.Matrix) kernel.Matrix {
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
