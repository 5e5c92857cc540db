// Package svd finds the leading singular values and right singular vectors of a sparse matrix.
package svd

import (
	"context"
	"math"
	"math/rand/v2"

	"tracebook/internal/numeric/kernel"
	"tracebook/internal/numeric/parallel"
)

const (
	// oversampling is the least number of directions followed beyond those asked for.
	oversampling = 16
	// rankTolerance is the share of the largest squared singular value that is rounding error.
	rankTolerance = 1e-6
	// bandRows is how many rows are multiplied at a time, so that no dense matrix grows with the rows.
	bandRows = 16384
)

// shifts are the roots of the filter, as shares of the smallest eigenvalue followed. Spread like
// Chebyshev's over the unwanted eigenvalues, they damp those in fewer passes than plain powers do.
var shifts = []float32{0, 0.2, 0.8, 0.5}

// Truncated returns at most k singular values of a, largest first, and their right singular
// vectors as the columns of an a.Cols × len(values) matrix; fewer if the rank is lower. Each
// vector's largest entry is positive, and any leading columns are themselves a truncated SVD.
//
// It is subspace iteration, Q ← orth((AᵀA − shift·I)·Q), then the eigenvectors of QᵀAᵀAQ.
// Memory is the entries twice and (bandRows + 2·Cols)·(k + oversampling) floats.
func Truncated(ctx context.Context, pool *parallel.Pool, a Sparse, k int,
) (values []float32, vectors kernel.Matrix, err error) {
	full := min(a.Rows, a.Cols)
	width := min((min(k, full)+oversampling+15)/16*16, full)
	if k <= 0 || a.SquaredNorm() == 0 {
		return nil, kernel.Matrix{Rows: a.Cols}, nil
	}
	var bands, transposed []Sparse
	for from := 0; from < a.Rows; from += bandRows {
		band := a.slice(from, min(from+bandRows, a.Rows))
		bands, transposed = append(bands, band), append(transposed, band.transpose())
	}
	image := kernel.NewMatrix(bands[0].Rows, width)
	b := newBasis(pool, a.Cols, width)
	randomize(pool, b.q)
	var smallest float32
	for pass, share := range shifts {
		if err := ctx.Err(); err != nil {
			return nil, vectors, err
		}
		shift := share * smallest
		if width == full { // every direction is wanted
			shift = 0
		}
		factor, base := -shift, b.q
		for i, band := range bands {
			band.mul(pool, image, b.q, 0, kernel.Matrix{})
			transposed[i].mul(pool, b.spare, image, factor, base)
			factor, base = 1, b.spare
		}
		b.swap()
		smallest = shift + b.orthonormalize(pass == len(shifts)-1)
	}

	projected := kernel.NewMatrix(width, width)
	for _, band := range bands {
		band.mul(pool, image, b.q, 0, kernel.Matrix{})
		kernel.Axpy(projected.Data, 1, b.gram(image.Slice(0, band.Rows)).Data)
	}
	squares, rotation := eigen(projected)
	for _, square := range squares[:min(k, width)] {
		if square > rankTolerance*squares[0] {
			values = append(values, float32(math.Sqrt(square)))
		}
	}
	vectors = b.spare.Columns(0, len(values))
	pool.Split(a.Cols, func(from, to int) {
		kernel.Mul(vectors.Slice(from, to), kernel.Matrix{}, b.q.Slice(from, to), rotation.Columns(0, len(values)))
	})
	fixSigns(pool, vectors)
	return values, vectors, nil
}

// MostCells is how many cells NewSparse and Truncated can take in so many bytes, and never under
// two million, which any machine has room for.
func MostCells(bytes, cols, k int) int {
	const cellBytes, fewest = 22, 2_000_000 // as Cells and then compressed, with some slack
	return max((bytes-4*(bandRows+2*cols)*(k+2*oversampling))/cellBytes, fewest)
}

// randomize fills m with noise whose columns are about of unit length.
func randomize(pool *parallel.Pool, m kernel.Matrix) {
	scale := float32(math.Sqrt(3/float64(m.Rows)) / math.MaxInt32)
	pool.Split(m.Rows, func(from, to int) {
		for i := from; i < to; i++ {
			source, row := rand.NewPCG(uint64(i), 1), m.Row(i)
			for j := range row {
				row[j] = scale * float32(int32(source.Uint64()))
			}
		}
	})
}

func fixSigns(pool *parallel.Pool, vectors kernel.Matrix) {
	pool.Split(vectors.Cols, func(from, to int) {
		own := vectors.Columns(from, to)
		largest, signs := make([]float32, own.Cols), make([]float32, own.Cols)
		for i := range own.Rows {
			for j, v := range own.Row(i) {
				if v*v > largest[j] {
					largest[j], signs[j] = v*v, float32(math.Copysign(1, float64(v)))
				}
			}
		}
		for i := range own.Rows {
			row := own.Row(i)
			for j, sign := range signs {
				row[j] *= sign
			}
		}
	})
}
