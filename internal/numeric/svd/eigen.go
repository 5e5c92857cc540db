package svd

import (
	"cmp"
	"math"
	"slices"

	"tracebook/internal/numeric/kernel"
)

// eigen returns a symmetric matrix's eigenvalues, largest first, and its eigenvectors as columns.
// It overwrites a. Written on the kernels because gonum's EigenSym, which is scalar and rotates
// columns, takes as long at this size as all the rest of the SVD.
func eigen(a kernel.Matrix) (values []float64, vectors kernel.Matrix) {
	diagonal, beside, rows := tridiagonalize(a)
	diagonalize(diagonal, beside, rows)
	order := make([]int, a.Rows)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(diagonal[j], diagonal[i]) })
	for rank, i := range order {
		values = append(values, diagonal[i])
		copy(a.Row(rank), rows.Row(i))
	}
	kernel.Transpose(rows, a)
	return values, rows
}

// tridiagonalize finds, by Householder reflections, the orthogonal z for which z·a·zᵀ is
// tridiagonal. beside[i] joins diagonal[i] to diagonal[i+1].
func tridiagonalize(a kernel.Matrix) (diagonal, beside []float64, z kernel.Matrix) {
	n := a.Rows
	diagonal, beside, z = make([]float64, n), make([]float64, n), kernel.NewMatrix(n, n)
	buffer := make([]float32, n)
	for k := range n {
		diagonal[k] = float64(a.Row(k)[k])
		v, rest, w := a.Row(k)[k+1:], a.Slice(k+1, n).Columns(k+1, n), buffer[k+1:]
		beside[k] = toReflector(v)
		// (I − vvᵀ)·rest·(I − vvᵀ) = rest − vwᵀ − wvᵀ
		for i := range w {
			w[i] = kernel.Dot(rest.Row(i), v)
		}
		kernel.Axpy(w, -kernel.Dot(w, v)/2, v)
		for i := range w {
			kernel.Axpy(rest.Row(i), -v[i], w)
			kernel.Axpy(rest.Row(i), -w[i], v)
		}
	}
	for k := n - 1; k >= 0; k-- {
		z.Row(k)[k] = 1
		v := a.Row(k)[k+1:]
		for i := k + 1; i < n; i++ {
			row := z.Row(i)[k+1:]
			kernel.Axpy(row, -kernel.Dot(row, v), v)
		}
	}
	return diagonal, beside, z
}

// toReflector replaces x with the v for which (I − vvᵀ)·x = (first, 0, …, 0).
func toReflector(x []float32) (first float64) {
	var squared float64
	for _, v := range x {
		squared += float64(v) * float64(v)
	}
	if squared < 1e-60 {
		clear(x)
		return 0
	}
	first = -math.Copysign(math.Sqrt(squared), float64(x[0]))
	scale := 1 / math.Sqrt(squared-first*float64(x[0]))
	x[0] -= float32(first)
	for i, v := range x {
		x[i] = float32(scale * float64(v))
	}
	return first
}

// diagonalize runs implicit QR steps with Wilkinson's shift (Golub and Van Loan, section 8.3)
// until d holds the eigenvalues, and applies each rotation to the rows of z.
func diagonalize(d, e []float64, z kernel.Matrix) {
	negligible := 1e-9 * max(slices.Max(d), -slices.Min(d), slices.Max(e), -slices.Min(e))
	for last := len(d) - 1; last > 0; {
		first := last
		for first > 0 && math.Abs(e[first-1]) > negligible {
			first--
		}
		if first == last {
			last--
			continue
		}
		half, corner := (d[last-1]-d[last])/2, e[last-1]
		shift := d[last] - corner*corner/(half+math.Copysign(math.Hypot(half, corner), half))
		x, bulge := d[first]-shift, e[first]
		for k := first; k < last && bulge != 0; k++ {
			r := math.Copysign(math.Sqrt(x*x+bulge*bulge), x)
			c, s := x/r, bulge/r
			if k > first {
				e[k-1] = r
			}
			moved := s * (s*(d[k+1]-d[k]) + 2*c*e[k])
			e[k] = c*s*(d[k+1]-d[k]) + (c*c-s*s)*e[k]
			d[k], d[k+1] = d[k]+moved, d[k+1]-moved
			if k+1 < last {
				x, bulge, e[k+1] = e[k], s*e[k+1], c*e[k+1]
			}
			rotate(z.Row(k), z.Row(k+1), c, s)
		}
	}
}

// rotate sets x, y = cx + sy, cy − sx, as three shears, which are stable because c ≥ 0.
func rotate(x, y []float32, c, s float64) {
	tangent := float32(s / (1 + c))
	kernel.Axpy(x, tangent, y)
	kernel.Axpy(y, float32(-s), x)
	kernel.Axpy(x, tangent, y)
}
