package nn

import "tracebook/internal/numeric/kernel"

// Mean sets dst to the mean of some rows of a lookup table.
func (p *Param) Mean(dst []float32, rows []int32) {
	if len(rows) == 1 {
		copy(dst, p.Value.Row(int(rows[0])))
		return
	}
	clear(dst)
	for _, row := range rows {
		kernel.Axpy(dst, 1/float32(len(rows)), p.Value.Row(int(row)))
	}
}

// MeanBackward spreads the gradient of a mean over its rows.
func (p *Param) MeanBackward(worker int, gradient []float32, rows []int32) {
	for _, row := range rows {
		kernel.Axpy(p.GradRow(worker, row), 1/float32(len(rows)), gradient)
	}
}
