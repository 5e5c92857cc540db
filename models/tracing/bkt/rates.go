package bkt

import "math"

// Places in a row of weights. Each is the logit of a probability.
const (
	prior = iota
	learn
	guess
	gain // the share of the way from guess to certainty that knowing brings
	weightCount
)

// rates are one concept's probabilities. Since 1 − slip = guess + (1 − guess)·gain, a student who
// knows is always likelier to be right than one who does not.
type rates struct {
	priorOdds          float64 // as a logarithm, like all odds here
	learn, guess, gain float64
	// ifRight and ifWrong are the evidence of each answer: log((1 − slip)/guess) and log(slip/(1 − guess)).
	ifRight, ifWrong float64
}

// logistic stays short of 0 and 1, so that every logarithm is finite.
func logistic(x float64) float64 { return 1 / (1 + math.Exp(-max(-15, min(x, 15)))) }

func logit(p float64) float32 { return float32(math.Log(p / (1 - p))) }

func newRates(shared, own []float32) rates {
	weight := func(i int) float64 { return float64(shared[i]) + float64(own[i]) }
	r := rates{
		priorOdds: weight(prior), learn: logistic(weight(learn)), guess: logistic(weight(guess)),
		gain: logistic(weight(gain)),
	}
	r.ifRight, r.ifWrong = math.Log(r.right(1)/r.guess), math.Log(1-r.gain)
	return r
}

// right is the chance of a right answer, given the chance of knowing.
func (r *rates) right(known float64) float64 { return r.guess + (1-r.guess)*r.gain*known }

// rightBackward adds to the gradient d of the weights, and returns that of the odds of knowing.
func (r *rates) rightBackward(d *[weightCount]float64, known, dRight float64) float64 {
	dRight *= 1 - r.guess
	d[guess] += dRight * r.guess * (1 - r.gain*known)
	d[gain] += dRight * known * r.gain * (1 - r.gain)
	return dRight * r.gain * known * (1 - known)
}

// update is Bayes' rule and then the chance to learn: o' = (o·evidence + learn)/(1 − learn). It
// also returns the share of that sum which is o's. An answer between 0 and 1 mixes the evidence.
func (r *rates) update(odds, answer float64) (after, kept float64) {
	odds += answer*r.ifRight + (1-answer)*r.ifWrong
	kept = 1 / (1 + r.learn*math.Exp(-odds))
	return odds - math.Log(kept*(1-r.learn)), kept
}

// updateBackward adds to the gradient d of the weights, and returns that of the odds before.
func (r *rates) updateBackward(d *[weightCount]float64, answer, kept, dAfter float64) float64 {
	d[learn] += dAfter * ((1-kept)*(1-r.learn) + r.learn)
	dOdds := dAfter * kept
	dIfRight := dOdds * answer * (1 - r.guess) * r.gain / r.right(1)
	d[guess] -= dIfRight
	d[gain] += dIfRight*(1-r.gain) - dOdds*(1-answer)*r.gain
	return dOdds
}
