package nn

import (
	"slices"

	"tracebook/internal/numeric/kernel"
)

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
