package nn

import (
	"math"

	"tracebook/internal/kernel"
	"tracebook/internal/parallel"
)

const (
	beta1, beta2 = 0.9, 0.999
	epsilon      = 1e-8
	// updateRows of a matrix are summed and stepped together, while they are in the nearest cache.
	updateRows = 16
)

// Adam is the optimiser, with weight decay decoupled from the gradient (AdamW).
type Adam struct {
	weights       *Weights
	pool          *parallel.Pool
	rate, decay   float64
	steps         float64
	step          kernel.AdamStep
	mean, square  []Matrix // by parameter
	update, renew func(worker int)
}

// NewAdam prepares the weights for training by the pool's workers.
func NewAdam(weights *Weights, pool *parallel.Pool, rate, decay float64) *Adam {
	weights.KeepGradients(pool.Workers())
	weights.Refresh()
	a := &Adam{weights: weights, pool: pool, rate: rate, decay: decay}
	for _, p := range weights.Params {
		a.mean = append(a.mean, kernel.NewMatrix(p.Value.Rows, p.Value.Cols))
		a.square = append(a.square, kernel.NewMatrix(p.Value.Rows, p.Value.Cols))
	}
	a.update, a.renew = a.updateShare, a.refreshShare // made once, so that Step allocates nothing
	return a
}

// Step sums the workers' gradients, always in the same order, applies them and zeroes them.
func (a *Adam) Step() {
	a.steps++
	correction := math.Sqrt(1 - math.Pow(beta2, a.steps))
	a.step = kernel.AdamStep{
		Rate:  float32(a.rate * correction / (1 - math.Pow(beta1, a.steps))),
		Keep:  float32(1 - a.rate*a.decay),
		Beta1: beta1, Beta2: beta2, Epsilon: float32(epsilon * correction),
	}
	a.pool.Run(a.update)
	a.pool.Run(a.renew)
}

func (a *Adam) updateShare(worker int) {
	for i, p := range a.weights.Params {
		from, to := a.pool.Share(worker, p.Value.Rows)
		if p.Keys == nil {
			for row := from; row < to; row += updateRows {
				a.updateRows(i, row, min(row+updateRows, to))
			}
			continue
		}
		for row := from; row < to; row++ {
			isTouched := false
			for _, touched := range p.touched {
				if touched[row] {
					isTouched, touched[row] = true, false
				}
			}
			if isTouched {
				p.isTrained[row] = true
				a.updateRows(i, row, row+1)
			}
		}
	}
}

func (a *Adam) updateRows(param, from, to int) {
	p := a.weights.Params[param]
	sum := p.grads[0].Slice(from, to)
	for _, other := range p.grads[1:] {
		Add(sum, other.Slice(from, to))
		other.Slice(from, to).Clear()
	}
	kernel.Adam(p.Value.Slice(from, to), a.mean[param].Slice(from, to), a.square[param].Slice(from, to), sum, a.step)
}

func (a *Adam) refreshShare(worker int) {
	for i := worker; i < len(a.weights.derive); i += a.pool.Workers() {
		a.weights.derive[i]()
	}
}
