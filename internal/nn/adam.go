package nn

import (
	"math"

	"tracebook/internal/numeric/kernel"
	"tracebook/internal/numeric/parallel"
)

const (
	beta1, beta2 = 0.9, 0.999
	epsilon      = 1e-8
	// updateRows of a matrix are summed and stepped together, while they are in the nearest cache.
	updateRows = 16
	// The running average passes over every weight, so it moves every few steps: seldom enough
	// to cost about averagedWeights a step.
	leastAverageInterval = 4
	averagedWeights      = 1 << 16
)

// Adam is the optimiser, with weight decay decoupled from the gradient (AdamW).
type Adam struct {
	weights         *Weights
	pool            *parallel.Pool
	rate, decay     float64
	steps           float64
	step            kernel.AdamStep
	mean, square    []Matrix // by parameter
	average         []Matrix
	muons           []*muon // by parameter; nil where Adam steps
	muonPace        float64
	averageSteps    float64
	averageInterval int
	update, renew   func(worker int)
}

// NewAdam prepares the weights for training by the pool's workers. With averageSteps, it also
// keeps their running average over about so many steps.
func NewAdam(weights *Weights, pool *parallel.Pool, rate, decay, averageSteps float64) *Adam {
	weights.KeepGradients(pool.Workers())
	weights.Refresh()
	a := &Adam{weights: weights, pool: pool, rate: rate, decay: decay, mean: weights.zeros(), square: weights.zeros()}
	a.muons = make([]*muon, len(weights.Params))
	if averageSteps > 0 {
		a.average, a.averageSteps = weights.Values(), averageSteps
		a.averageInterval = max(leastAverageInterval, min(weights.Count()/averagedWeights, int(averageSteps/8)))
	}
	a.update, a.renew = a.updateShare, a.refreshShare // made once, so that Step allocates nothing
	return a
}

// UseMuon has Muon step the layers' matrices, at a multiple of the rate.
func (a *Adam) UseMuon(pace float64) {
	a.muonPace = pace
	for i, p := range a.weights.Params {
		a.muons[i] = newMuon(p)
	}
}

// ScaleRate multiplies the learning rate.
func (a *Adam) ScaleRate(factor float64) { a.rate *= factor }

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
	turn := 0
	for i, p := range a.weights.Params {
		if m := a.muons[i]; m != nil { // a matrix is one worker's
			if turn++; turn%a.pool.Workers() == worker {
				m.step(p.takeGradient(0, p.Value.Rows), a.rate*a.muonPace, a.decay)
			}
			continue
		}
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
	sum, step := p.takeGradient(from, to), a.step
	step.Rate *= p.Pace
	kernel.Adam(p.Value.Slice(from, to), a.mean[param].Slice(from, to), a.square[param].Slice(from, to), sum, step)
}

// WithResult calls use while the weights are the result of training so far: their running average, if one is kept.
func (a *Adam) WithResult(use func()) {
	exchange := func() {
		for i := range a.average {
			a.average[i], a.weights.Params[i].Value = a.weights.Params[i].Value, a.average[i]
		}
		a.weights.Refresh()
	}
	exchange()
	defer exchange()
	use()
}

func (a *Adam) refreshShare(worker int) {
	if a.average != nil && int(a.steps)%a.averageInterval == 0 {
		share := float32(min(1, float64(a.averageInterval)/min(a.averageSteps, a.steps)))
		for i, p := range a.weights.Params {
			from, to := a.pool.Share(worker, p.Value.Rows)
			average := a.average[i].Slice(from, to)
			kernel.Blend(average, 1-share, average, share, p.Value.Slice(from, to))
		}
	}
	for i := worker; i < len(a.weights.derive); i += a.pool.Workers() {
		a.weights.derive[i]()
	}
}
