package kernel

// Mul sets c = base + a·b. The zero Matrix stands for a base of zeros; base may be c itself.
func Mul(c, base, a, b Matrix) { mul(c, base, a.Data, a.Stride, 1, b) }

// MulT sets c = base + aᵀ·b.
func MulT(c, base, a, b Matrix) { mul(c, base, a.Data, 1, a.Stride, b) }

func mul(c, base Matrix, a []float32, rowStep, depthStep int, b Matrix) {
	for i := range c.Rows {
		row := c.Row(i)
		if base.Data == nil {
			clear(row)
		} else {
			copy(row, base.Row(i))
		}
		for k := range b.Rows {
			Axpy(row, a[i*rowStep+k*depthStep], b.Row(k))
		}
	}
}

// Transpose sets dst = srcᵀ.
func Transpose(dst, src Matrix) {
	for i := range src.Rows {
		for j, v := range src.Row(i) {
			dst.Data[j*dst.Stride+i] = v
		}
	}
}

// Gather sets dst = Σ weights[i]·table.Row(rows[i]): one row of a sparse matrix times a dense one.
func Gather(dst []float32, table Matrix, rows []int32, weights []float32) {
	clear(dst)
	for i, row := range rows {
		Axpy(dst, weights[i], table.Row(int(row)))
	}
}

// Axpy adds a·x to y.
func Axpy(y []float32, a float32, x []float32) {
	for i, v := range x {
		y[i] += a * v
	}
}

// Dot is x·y.
func Dot(x, y []float32) (sum float32) {
	for i, v := range x {
		sum += v * y[i]
	}
	return sum
}
