package grading

import "math"

// reach is how many rated answers have a baseline near each tenth of the marks. Ratings speak only for answers
// like those that were rated: ten marks on wrong answers say little about the right ones.
type reach [11]float64

func newReach(baselines []float64) (r reach) {
	const width = 0.15
	for _, baseline := range baselines {
		for i := range r {
			distance := (baseline - float64(i)/10) / width
			r[i] += math.Exp(-distance * distance / 2)
		}
	}
	return r
}

// limit draws estimates back to their baselines, as far as ratings near those are lacking.
func (r reach) limit(examples []example, estimates []estimate) []estimate {
	const halfway = 3 // ratings
	for i, learned := range estimates {
		baseline := examples[i].baseline()
		if math.IsNaN(baseline.Share) {
			continue
		}
		below, part := math.Modf(baseline.Share * 10)
		near := (1-part)*r[int(below)] + part*r[min(int(below)+1, 10)]
		weight := near * near / (near*near + halfway*halfway)
		estimates[i] = estimate{
			baseline.Share + weight*(learned.Share-baseline.Share), baseline.Error + weight*(learned.Error-baseline.Error),
			weight,
		}
	}
	return estimates
}
