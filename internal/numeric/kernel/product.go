package kernel

// A product is cut into blocks so that a panel of b stays in the first-level cache, and the
// rows of a that pass over it in the second.
const (
	blockRows  = 144
	blockCols  = 768
	blockDepth = 112
)

// zeros is the base of a product that has none.
var zeros = NewMatrix(1, blockCols).Data

// Mul sets c = base + a·b. The zero Matrix stands for a base of zeros; base may be c itself.
func Mul(c, base, a, b Matrix) {
	a.require(c.Rows, b.Rows)
	mulBlocks(c, base, b, a.Data, a.Stride, 1)
}

// MulT sets c = base + aᵀ·b.
func MulT(c, base, a, b Matrix) {
	a.require(b.Rows, c.Rows)
	mulBlocks(c, base, b, a.Data, 1, a.Stride)
}

func mulBlocks(c, base, b Matrix, a []float32, rowStep, depthStep int) {
	c.require(c.Rows, b.Cols)
	b.require(b.Rows, c.Cols)
	if base.Data != nil {
		base.require(c.Rows, c.Cols)
	}
	if c.Rows <= blockRows && c.Cols <= blockCols && b.Rows <= blockDepth {
		active.mul(c, orZeros(base, c), b, a, rowStep, depthStep)
		return
	}
	depthBlocks := max(1, (b.Rows+blockDepth-1)/blockDepth)
	for j := 0; j < c.Cols; j += blockCols {
		right := min(j+blockCols, c.Cols)
		for i := 0; i < c.Rows; i += blockRows {
			bottom := min(i+blockRows, c.Rows)
			block := c.Slice(i, bottom).Columns(j, right)
			sum := orZeros(base.Slice(i, bottom).Columns(j, right), block)
			for n := range depthBlocks {
				from, to := b.Rows*n/depthBlocks, b.Rows*(n+1)/depthBlocks
				active.mul(block, sum, b.Slice(from, to).Columns(j, right), a[min(i*rowStep+from*depthStep, len(a)):],
					rowStep, depthStep)
				sum = block
			}
		}
	}
}

func orZeros(base, like Matrix) Matrix {
	if base.Data == nil {
		return Repeat(zeros[:like.Cols], like.Rows)
	}
	return base
}

func mulPortable(c, base, b Matrix, a []float32, rowStep, depthStep int) {
	for i := range c.Rows {
		row := c.Row(i)
		copy(row, base.Row(i))
		for k := range b.Rows {
			axpyPortable(row, a[i*rowStep+k*depthStep], b.Row(k))
		}
	}
}

// Transpose sets dst = srcᵀ.
func Transpose(dst, src Matrix) {
	src.require(dst.Cols, dst.Rows)
	dst.require(src.Cols, src.Rows)
	active.transpose(dst, src)
}

func transposePortable(dst, src Matrix) {
	for i := range src.Rows {
		for j, v := range src.Row(i) {
			dst.Data[j*dst.Stride+i] = v
		}
	}
}

// Gather sets dst = Σ weights[i]·table.Row(rows[i]): one row of a sparse matrix times a dense one.
func Gather(dst []float32, table Matrix, rows []int32, weights []float32) {
	table.require(table.Rows, len(dst))
	for _, row := range rows {
		if uint(row) >= uint(table.Rows) {
			panic("kernel: a row is out of range")
		}
	}
	active.gather(dst, table, rows, weights[:len(rows)])
}

func gatherPortable(dst []float32, table Matrix, rows []int32, weights []float32) {
	clear(dst)
	for i, row := range rows {
		axpyPortable(dst, weights[i], table.Row(int(row)))
	}
}
