// Package kernel is Tracebook's vector code. Each routine runs on one core, as AVX-512,
// AVX2 or NEON assembly where the CPU has it and as a portable twin elsewhere.
package kernel

import "unsafe"

// lineFloats is the number of float32 values in a cache line.
const lineFloats = 16

// Matrix is a row-major view: copying one shares its data.
type Matrix struct {
	Data               []float32
	Rows, Cols, Stride int
}

// NewMatrix returns zeros, with every row starting on a cache line.
func NewMatrix(rows, cols int) Matrix {
	var m Matrix
	m.Resize(rows, cols)
	return m
}

// Resize changes the shape and leaves the values undefined. It allocates only to grow.
func (m *Matrix) Resize(rows, cols int) {
	lines := (cols + lineFloats - 1) / lineFloats
	if lines >= 8 {
		lines |= 1 // so that a column of long rows spreads over all of the cache's sets
	}
	m.Rows, m.Cols, m.Stride = rows, cols, lines*lineFloats
	size := rows * m.Stride
	if size > cap(m.Data) {
		data := make([]float32, max(size, cap(m.Data)*5/4)+lineFloats)
		m.Data = data[-uintptr(unsafe.Pointer(&data[0]))/4%lineFloats:]
	}
	m.Data = m.Data[:size]
}

// Reset is Resize to zeros.
func (m *Matrix) Reset(rows, cols int) {
	m.Resize(rows, cols)
	clear(m.Data)
}

// Row is the values of row i.
func (m Matrix) Row(i int) []float32 {
	return m.Data[i*m.Stride : i*m.Stride+m.Cols]
}

// Slice views rows [from, to).
func (m Matrix) Slice(from, to int) Matrix {
	return Matrix{m.Data[min(from*m.Stride, len(m.Data)):], to - from, m.Cols, m.Stride}
}

// Columns views columns [from, to).
func (m Matrix) Columns(from, to int) Matrix {
	return Matrix{m.Data[min(from, len(m.Data)):], m.Rows, to - from, m.Stride}
}

// Repeat views one row as a matrix of several equal ones.
func Repeat(row []float32, rows int) Matrix {
	return Matrix{row, rows, len(row), 0}
}

// Clear sets every value to zero.
func (m Matrix) Clear() {
	for i := range m.Rows {
		clear(m.Row(i))
	}
}

// CopyFrom copies a matrix of the same shape.
func (m Matrix) CopyFrom(source Matrix) {
	for i := range m.Rows {
		copy(m.Row(i), source.Row(i))
	}
}

// AdamStep is what one step of Adam needs besides its tensors.
type AdamStep struct {
	Rate         float32 // with the bias of both averages already corrected
	Keep         float32 // the share of a weight that survives decay
	Beta1, Beta2 float32
	Epsilon      float32
}

// require panics unless m has the shape and the data for it, since assembly checks nothing.
func (m Matrix) require(rows, cols int) {
	if m.Rows != rows || m.Cols != cols || (rows > 0 && cols > 0 && len(m.Data) < (rows-1)*m.Stride+cols) {
		panic("kernel: a matrix has the wrong shape")
	}
}
