package grading

import (
	"math"

	"tracebook/internal/kernel"
	"tracebook/internal/ridge"
)

const (
	// The most rated answers that a regression compares every answer with.
	landmarksWithin, landmarksAcross = 1536, 768
	// fewestRatings is how many a question with no reference needs to be graded.
	fewestRatings = 5
)

// estimate is a share of full marks, and by how much it is expected to miss a person's.
type estimate struct{ share, miss float64 }

// cohort is the answers to one question: a span of all the answers.
type cohort struct {
	from, to int
	within   *ridge.Regression // nil if there is nothing to learn from
}

// standard learns how the raters score. Answers to questions with references come first.
type standard struct {
	answers    []reading
	cohorts    []cohort
	referenced int
	across     *ridge.Regression // over the referenced answers; nil if none is rated
}

// prepare does what needs all of a question's answers, but no rating's value.
func (s *standard) prepare(g *Grader, c *cohort, ratings []float64) {
	peers := s.answers[c.from:c.to]
	weighSupport(g.space, peers)
	weighCentrality(g.space, peers)
	flagStrays(peers)
	known := rated(ratings[c.from:c.to])
	isReferenced := c.from < s.referenced
	if !isReferenced && len(known) < fewestRatings {
		return
	}
	for i := range peers {
		if r := &peers[i]; isReferenced {
			r.traits = g.contentTraits(r)
		} else {
			r.traits = g.formTraits(r)
		}
	}
	if len(known) > 0 {
		c.within = ridge.New(known, landmarksWithin, func(landmarks []int) kernel.Matrix { return likenessWithin(peers, g.space.Dimensions(), landmarks) })
	}
}

// estimate learns from the ratings that are not NaN. It corrects the script's score by what raters do
// across questions, and that by what they do in the answer's own.
func (s *standard) estimate(ratings []float64) []estimate {
	general := make([]float64, len(ratings))
	for i := range s.answers {
		general[i] = s.answers[i].fromScript().share
	}
	if s.across != nil {
		general = append(corrected(general[:s.referenced], ratings[:s.referenced], s.across, 1), general[s.referenced:]...)
	}
	shares := append([]float64(nil), general...)
	for _, c := range s.cohorts {
		if c.within == nil {
			continue
		}
		start, own, noise := general[c.from:c.to], ratings[c.from:c.to], float32(0.5)
		if c.from >= s.referenced {
			mean, _ := moments(own, own)
			for i := range start {
				start[i] = mean
			}
			noise = 1
		}
		copy(shares[c.from:], corrected(start, own, c.within, noise))
	}
	s.matchSpread(shares, ratings)
	return s.withMisses(shares, general, ratings)
}

// corrected adds to each share what a regression expects it to fall short of its rating by.
func corrected(shares, ratings []float64, regression *ridge.Regression, noise float32) []float64 {
	shortfalls := make([]float64, len(shares))
	for i, share := range shares {
		shortfalls[i] = ratings[i] - share
	}
	shortfalls = regression.Predict(shortfalls, noise)
	for i, share := range shares {
		shortfalls[i] += share
	}
	return shortfalls
}

// moments is the mean and standard deviation of the values whose answers are rated.
func moments(values, ratings []float64) (mean, spread float64) {
	var n, sum, squares float64
	for i, v := range values {
		if !math.IsNaN(ratings[i] + v) {
			n, sum, squares = n+1, sum+v, squares+v*v
		}
	}
	return sum / n, math.Sqrt(max(squares/n-sum*sum/(n*n), 0))
}

// rated lists the places of the ratings that are not NaN.
func rated(ratings []float64) (places []int) {
	for i, rating := range ratings {
		if !math.IsNaN(rating) {
			places = append(places, i)
		}
	}
	return places
}
