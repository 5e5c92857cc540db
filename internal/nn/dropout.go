package nn

import "tracebook/internal/numeric/kernel"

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
