package nn

import (
	"slices"

	"tracebook/internal/numeric/kernel"
)

// GLU sets y = base + a⊗σ(b), where pre = [a, b]. It keeps in pre what GLUBackward needs.
func GLU(y, base, pre Matrix) {
	kernel.Gate(y, base, pre.Columns(0, y.Cols), pre.Columns(y.Cols, pre.Cols))
}

// GLUBackward replaces pre by its gradient.
func GLUBackward(pre, dy Matrix) {
	kernel.GateBackward(pre.Columns(0, dy.Cols), pre.Columns(dy.Cols, pre.Cols), dy)
}

var ones = slices.Repeat([]float32{1}, 768)

// Ones is a matrix of ones, up to 768 wide, that must not be written.
func Ones(rows, cols int) Matrix { return kernel.Repeat(ones[:cols], rows) }

// Tanh sets y = tanh(x), as 2σ(2x) − 1. x may be y itself.
func Tanh(y, x Matrix) {
	kernel.Blend(y, 1, x, 1, x)
	kernel.Sigmoid(y, y)
	kernel.Blend(y, 2, y, -1, Ones(y.Rows, y.Cols))
}

// TanhSlope sets slope = 1 − y², the derivative where y = tanh(x). y may be slope itself.
func TanhSlope(slope, y Matrix) {
	kernel.MulAdd(slope, Zero, y, y)
	kernel.Blend(slope, -1, slope, 1, Ones(y.Rows, y.Cols))
}

// Dropout zeroes a share of values, picked by the seed. Seed 0 drops none, for scoring.
type Dropout struct {
	Share float32
	Seed  uint32
}

// Apply sets y from x, which may be y itself. On a gradient, it is its own backward pass.
func (d Dropout) Apply(y, x Matrix) {
	switch {
	case d.Seed != 0:
		kernel.Dropout(y, x, d.Share, d.Seed)
	case &y.Data[0] != &x.Data[0]:
		y.CopyFrom(x)
	}
}
