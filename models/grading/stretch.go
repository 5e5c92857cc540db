package grading

import "slices"

// stretch moves shares away from a centre. It undoes a regression's shrinkage toward the mean, which would keep
// full marks from anyone.
type stretch struct{ Centre, Factor float64 }

func (s stretch) apply(shares []float64) []float64 {
	for i, share := range shares {
		shares[i] = min(max(s.Centre+s.Factor*(share-s.Centre), 0), 1)
	}
	return shares
}

// fit moves s toward the stretch that gives shares the spread of their ratings: halfway if there are so many ratings.
func (s stretch) fit(shares, ratings []float64, halfway float64) stretch {
	const mostFactor = 2
	_, centre, spread := moments(shares, ratings)
	if !(spread > 0) {
		return s
	}
	n, _, wanted := moments(ratings, ratings)
	weight, factor := n*n/(n*n+halfway*halfway), min(max(wanted/spread, 1), mostFactor)
	// Shares stretched past either end stop there, so measure once more.
	if _, _, reached := moments(stretch{centre, factor}.apply(slices.Clone(shares)), ratings); reached > 0 {
		factor = min(max(factor*wanted/reached, 1), mostFactor)
	}
	return stretch{s.Centre + weight*(centre-s.Centre), s.Factor + weight*(factor-s.Factor)}
}
