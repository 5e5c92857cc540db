package grading

import "slices"

const (
	mostStretch = 2
	// The numbers of ratings at which a stretch is half trusted: that of all questions, and a question's own.
	pooledTrust, ownTrust = 50, 150
)

// stretch moves shares away from a centre.
type stretch struct{ centre, factor float64 }

func (s stretch) apply(shares []float64) []float64 {
	for i, share := range shares {
		shares[i] = min(max(s.centre+s.factor*(share-s.centre), 0), 1)
	}
	return shares
}

// toward moves s to the stretch that gives shares the spread of their ratings, the further the more ratings there are.
func (s stretch) toward(shares, ratings []float64, halfTrust float64) stretch {
	n := float64(len(rated(ratings)))
	centre, spread := moments(shares, ratings)
	if !(spread > 0) {
		return s
	}
	_, wanted := moments(ratings, ratings)
	trust, factor := n*n/(n*n+halfTrust*halfTrust), min(max(wanted/spread, 1), mostStretch)
	// Shares stretched past either end stop there, so measure once more.
	if _, reached := moments(stretch{centre, factor}.apply(slices.Clone(shares)), ratings); reached > 0 {
		factor = min(max(factor*wanted/reached, 1), mostStretch)
	}
	return stretch{s.centre + trust*(centre-s.centre), s.factor + trust*(factor-s.factor)}
}

// matchSpread undoes a regression's pull toward the mean, which would keep full marks from anyone.
func (l *lesson) matchSpread(s *sheet, shares []float64, ratings teaching) {
	if ratings.across != nil {
		l.pooled = stretch{0.5, 1}.toward(shares, ratings.across, pooledTrust)
	}
	for _, span := range s.spans {
		own, learned := shares[span.from:span.to], &l.questions[span.cohort.seat]
		if ratings.within != nil {
			learned.stretch = l.pooled.toward(own, ratings.within[span.from:span.to], ownTrust)
		}
		learned.stretch.apply(own)
	}
}
