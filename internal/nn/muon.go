package nn

import (
	"math"

	"tracebook/internal/numeric/kernel"
)

const (
	muonMomentum = 0.9
	// newtonSchulzSteps bring the singular values near enough to 1.
	newtonSchulzSteps = 4
	// leastMuonSide keeps biases and output layers with Adam.
	leastMuonSide = 16
)

// muon moves one layer's matrix along its momentum, with the singular values evened out (Jordan et al., 2024). Under Adam
// a few directions of a matrix outpace the rest.
type muon struct {
	param                           *Param
	momentum, x, next, gram, factor Matrix
}

// newMuon returns nil for a parameter that it does not suit.
func newMuon(p *Param) *muon {
	rows, cols := p.Value.Rows, p.Value.Cols
	if p.Keys != nil || cols < leastMuonSide || rows < cols {
		return nil
	}
	tall, square := func() Matrix { return kernel.NewMatrix(rows, cols) }, func() Matrix { return kernel.NewMatrix(cols, cols) }
	return &muon{p, tall(), tall(), tall(), square(), square()}
}

// step applies the gradient and zeroes it. A rate moves the weights about as far as it would under Adam.
func (m *muon) step(gradient Matrix, rate, decay float64) {
	kernel.Blend(m.momentum, muonMomentum, m.momentum, 1, gradient)
	kernel.Blend(m.x, muonMomentum, m.momentum, 1, gradient) // Nesterov's look ahead
	gradient.Clear()
	m.orthogonalise()
	weights := m.param.Value
	kernel.Blend(weights, float32(1-rate*decay), weights, -float32(0.2*rate*math.Sqrt(float64(weights.Rows))), m.x)
}

// orthogonalise scales x to a norm of 1, and repeats x ← x·(a + b·G + c·G²), where G = xᵀ·x.
func (m *muon) orthogonalise() {
	const a, b, c = 3.4445, -4.775, 2.0315
	for i := range newtonSchulzSteps {
		kernel.MulT(m.gram, Zero, m.x, m.x)
		scale := float32(1)
		if i == 0 {
			squares := float32(1e-20)
			for j := range m.gram.Rows {
				squares += m.gram.Row(j)[j]
			}
			kernel.Blend(m.gram, 1/squares, m.gram, 0, m.gram)
			scale = float32(1 / math.Sqrt(float64(squares)))
		}
		kernel.Mul(m.factor, Zero, m.gram, m.gram)
		kernel.Blend(m.factor, scale*c, m.factor, scale*b, m.gram)
		for j := range m.factor.Rows {
			m.factor.Row(j)[j] += scale * a
		}
		kernel.Mul(m.next, Zero, m.x, m.factor)
		m.x, m.next = m.next, m.x
	}
}
