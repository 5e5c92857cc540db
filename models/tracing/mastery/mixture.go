package mastery

import "math"

// mixture is a belief about a skill, from which a share of the marks follows.
type mixture struct {
	guess float64
	parts [3]gaussian
}

type gaussian struct{ weight, mean, variance float64 }

// negligible is the weight under which a Gaussian's mean is not worth working out.
const negligible = 1e-7

func (x mixture) shifted(mean, variance float64) mixture {
	for i := range x.parts {
		x.parts[i].mean += mean
		x.parts[i].variance += variance
	}
	return x
}

// mean is the expected share of the marks.
func (x mixture) mean() (share float64) {
	for _, part := range x.parts {
		if part.weight > negligible {
			share += part.weight * sigmoid(part.mean/math.Sqrt(1+probit*part.variance))
		}
	}
	return x.guess + (1-x.guess)*share
}

// interval is the 10th and the 90th percentile of the share of the marks.
func (x mixture) interval() (low, high float64) {
	return x.guess + (1-x.guess)*sigmoid(x.quantile(0.1)), x.guess + (1-x.guess)*sigmoid(x.quantile(0.9))
}

// quantile finds a skill by Newton's method. It bisects where a step would leave the parts' own quantiles, which bracket it.
func (x mixture) quantile(share float64) (skill float64) {
	z, lowest, highest := math.Sqrt2*math.Erfinv(2*share-1), math.Inf(1), math.Inf(-1)
	var spreads [len(x.parts)]float64
	for i, part := range x.parts {
		spreads[i] = math.Sqrt(part.variance)
		own := part.mean + z*spreads[i]
		skill, lowest, highest = skill+part.weight*own, min(lowest, own), max(highest, own)
	}
	for range 30 {
		excess, density := -share, 0.0
		for i, part := range x.parts {
			distance := (skill - part.mean) / spreads[i] / math.Sqrt2
			excess += part.weight * math.Erfc(-distance) / 2
			density += part.weight * math.Exp(-distance*distance) / spreads[i] / math.Sqrt2 / math.SqrtPi
		}
		if excess > 0 {
			highest = skill
		} else {
			lowest = skill
		}
		if skill -= excess / density; !(lowest <= skill && skill <= highest) {
			skill = (lowest + highest) / 2
		} else if math.Abs(excess) < 1e-3 {
			break
		}
	}
	return skill
}
