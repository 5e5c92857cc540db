package nn

import "tracebook/internal/numeric/kernel"

// GLU sets y = base + a⊗σ(b), where pre = [a, b]. It keeps in pre what GLUBackward needs.
func GLU(y, base, pre Matrix) {
	kernel.Gate(y, base, pre.Columns(0, y.Cols), pre.Columns(y.Cols, pre.Cols))
}

// GLUBackward replaces pre by its gradient.
func GLUBackward(pre, dy Matrix) {
	kernel.GateBackward(pre.Columns(0, dy.Cols), pre.Columns(dy.Cols, pre.Cols), dy)
}
