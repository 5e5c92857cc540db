package metrics

// Curve is a rising, piecewise linear map of probabilities, through (0, 0), its knots and (1, 1).
// With no knots it changes nothing.
type Curve []Knot

// Knot is a point of a Curve.
type Knot struct{ From, To float64 }

// At maps a probability.
func (c Curve) At(p float64) float64 {
	below, above := Knot{0, 0}, Knot{1, 1}
	for _, knot := range c {
		if knot.From >= p {
			above = knot
			break
		}
		below = knot
	}
	return below.To + (above.To-below.To)*(p-below.From)/(above.From-below.From)
}

// Recalibration returns the curve from the predictions to the share that came true, by isotonic
// regression over groups of equal size. With few predictions, it changes little or nothing.
func (o *Outcomes) Recalibration() Curve {
	const (
		mostGroups = 40
		leastGroup = 400
		prior      = 50   // answers that each group is taken to have had just as predicted
		unchanged  = 0.03 // the share of a prediction that stays, so that the curve is nowhere flat
	)
	// A pool is neighbouring groups that share one value, since apart they would not rise.
	type pool struct {
		firstKnot    int
		count, right float64
	}
	var curve Curve
	var pools []pool
	var count, predicted, right float64
	for bin := range bins {
		own := o.right[bin] + o.wrong[bin]
		if count, predicted, right = count+own, predicted+own*logistic(logitOf(bin)), right+o.right[bin]; count < max(o.count/mostGroups, leastGroup) {
			continue
		}
		last := pool{len(curve), count + prior, right + prior*predicted/count}
		for n := len(pools) - 1; n >= 0 && pools[n].right/pools[n].count >= last.right/last.count; n-- {
			pools, last = pools[:n], pool{pools[n].firstKnot, pools[n].count + last.count, pools[n].right + last.right}
		}
		curve, pools = append(curve, Knot{From: predicted / count}), append(pools, last)
		for i := last.firstKnot; i < len(curve); i++ {
			curve[i].To = unchanged*curve[i].From + (1-unchanged)*last.right/last.count
		}
		count, predicted, right = 0, 0, 0
	}
	return curve
}
