package svd

import (
	"math"

	"tracebook/internal/numeric/kernel"
	"tracebook/internal/numeric/parallel"
)

const (
	// Products go in tiles, to skip the empty half of a triangle and to stay in cache.
	tileCols, tileRows = 64, 192
	// dependent is the share of a column's squared length, outside the columns before it, below
	// which a float32 Gram matrix cannot tell it from them.
	dependent = 1e-4
	// settled is the share above which one pass leaves the columns orthonormal to float32's precision.
	settled   = 0.1
	maxPasses = 4
)

// basis is a tall matrix whose columns span the subspace, and the buffers to work on it.
type basis struct {
	pool     *parallel.Pool
	q, spare kernel.Matrix
	partials []kernel.Matrix // each worker's part of a Gram matrix
}

func newBasis(pool *parallel.Pool, rows, width int) *basis {
	b := &basis{pool: pool, q: kernel.NewMatrix(rows, width), spare: kernel.NewMatrix(rows, width)}
	for range pool.Workers() {
		b.partials = append(b.partials, kernel.NewMatrix(width, width))
	}
	return b
}

func (b *basis) swap() { b.q, b.spare = b.spare, b.q }

// gram returns mᵀ·m, which is valid until the next call.
func (b *basis) gram(m kernel.Matrix) kernel.Matrix {
	b.pool.Run(func(worker int) {
		b.partials[worker].Clear()
		from, to := b.pool.Share(worker, m.Rows)
		for ; from < to; from += tileRows {
			rows := m.Slice(from, min(from+tileRows, to))
			for left := 0; left < m.Cols; left += tileCols {
				right := min(left+tileCols, m.Cols)
				tile := b.partials[worker].Slice(0, right).Columns(left, right)
				kernel.MulT(tile, tile, rows.Columns(0, right), rows.Columns(left, right))
			}
		}
	})
	sum := b.partials[0]
	for _, partial := range b.partials[1:] {
		kernel.Axpy(sum.Data, 1, partial.Data)
	}
	for i := range sum.Rows {
		for j := range i {
			sum.Row(i)[j] = sum.Row(j)[i]
		}
	}
	return sum
}

// orthonormalize is Cholesky QR, Q ← Q·R⁻¹ where RᵀR = QᵀQ, repeated until the columns are
// independent or, if precise, orthonormal. Those that the rank has no room for become zero.
// It returns the least that a column had outside those before it.
func (b *basis) orthonormalize(precise bool) (shortest float32) {
	for pass := 1; pass <= maxPasses; pass++ {
		inverse, length, share := invertFactor(b.gram(b.q), pass == maxPasses)
		b.pool.Split(b.q.Rows, func(from, to int) {
			for ; from < to; from += tileRows {
				end := min(from+tileRows, to)
				for left := 0; left < b.q.Cols; left += tileCols {
					right := min(left+tileCols, b.q.Cols)
					kernel.Mul(b.spare.Slice(from, end).Columns(left, right), kernel.Matrix{},
						b.q.Slice(from, end).Columns(0, right), inverse.Slice(0, right).Columns(left, right))
				}
			}
		})
		b.swap()
		if pass == 1 {
			shortest = length
		}
		if share > settled || share > dependent && !precise && pass == 1 {
			break
		}
	}
	return shortest
}

// invertFactor returns R⁻¹ for gram = RᵀR, R's smallest diagonal entry, and the smallest share
// of a column that was new. A dependent column takes no part in the later ones; R⁻¹ leaves what
// is new in it for another pass, or drops it.
func invertFactor(gram kernel.Matrix, drop bool) (inverse kernel.Matrix, shortest, share float32) {
	const vanished = 1e-24
	n := gram.Rows
	lower, inverse := kernel.NewMatrix(n, n), kernel.NewMatrix(n, n) // R⁻ᵀ and R⁻¹
	independent := make([]int32, 0, n)
	projections := make([]float32, 0, n)
	shortest, share = math.MaxFloat32, 1
	for j := range n {
		whole, row := gram.Row(j)[j], lower.Row(j)
		if whole < vanished {
			shortest = 0
			continue
		}
		rest := whole
		projections = projections[:0]
		for _, i := range independent {
			p := kernel.Dot(lower.Row(int(i))[:i+1], gram.Row(j)[:i+1])
			projections, rest = append(projections, -p), rest-p*p
		}
		kernel.Gather(row, lower, independent, projections)
		row[j] = 1
		share = min(share, rest/whole)
		var scale float32
		if rest > dependent*whole {
			independent, scale = append(independent, int32(j)), 1/float32(math.Sqrt(float64(rest)))
			shortest = min(shortest, 1/scale)
		} else if shortest = 0; !drop {
			scale = 1 / float32(math.Sqrt(float64(whole)))
		}
		for i := range row[:j+1] {
			row[i] *= scale
		}
	}
	kernel.Transpose(inverse, lower)
	return inverse, shortest, share
}
