package mastery

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	// remembered is how many of its last steps L-BFGS learns the curvature from.
	remembered = 6
	// leastDescent is the expected gain in log likelihood under which a step is not worth taking.
	leastDescent = 1e-3
	// firstScale shortens the first step, since the preconditioner misses that many numbers pull the same way.
	firstScale = 0.4
)

// minimise moves x downhill by L-BFGS, with at most so many evaluations. Gonum's takes no
// preconditioner, without which it needs several times as many.
func (p *posterior) minimise(ctx context.Context, x []float64, evaluations int) error {
	type pair struct {
		step, change []float64 // of x and of the gradient
		curvature    float64
	}
	var pairs []pair
	gradient, next := make([]float64, len(x)), make([]float64, len(x))
	loss, scale := p.evaluate(x, gradient, true), firstScale
	for evaluations--; evaluations > 0 && ctx.Err() == nil; {
		direction, shares := slices.Clone(gradient), make([]float64, len(pairs))
		for i, pair := range slices.Backward(pairs) {
			shares[i] = floats.Dot(pair.step, direction) / pair.curvature
			floats.AddScaled(direction, -shares[i], pair.change)
		}
		p.precondition(direction)
		floats.Scale(scale, direction)
		for i, pair := range pairs {
			floats.AddScaled(direction, shares[i]-floats.Dot(pair.change, direction)/pair.curvature, pair.step)
		}
		floats.Scale(-1, direction)
		if -floats.Dot(direction, gradient) < leastDescent {
			break
		}

		change, hasFallen := make([]float64, len(x)), false
		for ; evaluations > 0 && !hasFallen; evaluations-- {
			nextLoss := p.evaluate(floats.AddTo(next, x, direction), change, false)
			if hasFallen = nextLoss < loss; hasFallen {
				loss = nextLoss
			} else {
				floats.Scale(0.3, direction)
			}
		}
		if !hasFallen {
			break
		}
		copy(x, next)
		floats.Sub(change, gradient)
		floats.Add(gradient, change)
		if curvature := floats.Dot(direction, change); curvature > 0 {
			pairs = append(slices.Delete(pairs, 0, max(0, len(pairs)+1-remembered)), pair{direction, change, curvature})
			copy(next, change)
			p.precondition(next)
			scale = curvature / floats.Dot(change, next)
		}
	}
	p.set(x)
	return ctx.Err()
}
