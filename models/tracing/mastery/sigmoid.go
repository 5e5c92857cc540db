package mastery

import "math"

// The filter's steps wait on one another, so the time that σ takes sets their pace. A table of cubics, which
// match it and its slope at every knot, takes a third of the time of an exponential and a division.
const (
	sigmoidLimit = 16
	sigmoidKnots = 16 // to a logit
)

var sigmoidCubics = func() (cubics [2*sigmoidLimit*sigmoidKnots + 1][4]float64) {
	at := func(knot int) (value, slope float64) {
		value = 1 / (1 + math.Exp(sigmoidLimit-float64(knot)/sigmoidKnots))
		return value, value * (1 - value) / sigmoidKnots
	}
	for i := range cubics {
		from, fromSlope := at(i)
		to, toSlope := at(i + 1)
		cubics[i] = [4]float64{from, fromSlope, 3*(to-from) - 2*fromSlope - toSlope, 2*(from-to) + fromSlope + toSlope}
	}
	return cubics
}()

// sigmoid is σ(x) to within 1e-8, with x held within ±sigmoidLimit.
func sigmoid(x float64) float64 {
	if !(x > -sigmoidLimit) {
		x = -sigmoidLimit
	} else if x > sigmoidLimit {
		x = sigmoidLimit
	}
	place := (x + sigmoidLimit) * sigmoidKnots
	c, t := &sigmoidCubics[int(place)], place-math.Floor(place)
	return c[0] + c[1]*t + t*t*(c[2]+c[3]*t)
}

func logit(p float64) float64 { return math.Log(p / (1 - p)) }
