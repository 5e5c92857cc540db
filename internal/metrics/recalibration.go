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
		mostGroups = 25
		leastGroup = 400
		prior      = 50 // answers that each group is taken to have had just as predicted
	)
	type group struct{ count, predicted, right float64 }
	share := func(g group) float64 { return (g.right + prior*g.predicted/g.count) / (g.count + prior) }
	var groups []group
	var open group
	for bin, right := range &o.right {
		count := right + o.wrong[bin]
		open = group{open.count + count, open.predicted + count*logistic(logitOf(bin)), open.right + right}
		if open.count < max(o.count/mostGroups, leastGroup) {
			continue
		}
		for len(groups) > 0 && share(groups[len(groups)-1]) >= share(open) {
			last := groups[len(groups)-1]
			groups, open = groups[:len(groups)-1], group{open.count + last.count, open.predicted + last.predicted, open.right + last.right}
		}
		groups, open = append(groups, open), group{}
	}
	var curve Curve
	for _, g := range groups {
		curve = append(curve, Knot{g.predicted / g.count, share(g)})
	}
	return curve
}
