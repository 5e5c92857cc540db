package grading

import (
	"math"
	"slices"

	"tracebook/internal/forest"
	"tracebook/internal/kernel"
	"tracebook/internal/ridge"
)

const (
	// The most rated answers that a regression compares every answer with.
	landmarksWithin, landmarksAcross = 1536, 768
	noiseWithin, noiseAcross         = 0.6, 1.5
	forestQuantiles, forestKeys      = 10, 300
	forestTrust                      = 200 // the number of ratings at which the forest has half its say
	// fewestRatings is how many a question with no reference needs to be graded.
	fewestRatings = 5
)

// estimate is a share of full marks, and by how much it is expected to miss a person's.
type estimate struct{ share, miss float64 }

// cohort is the answers to one question: a span of all the answers.
type cohort struct {
	from, to int
	within   *ridge.Regression // nil if there is nothing to learn from
	signs    kernel.Matrix     // empty unless its telling words are sought
}

// standard learns how the raters score. Answers to questions with references come first.
type standard struct {
	answers    []reading
	cohorts    []cohort
	referenced int
	across     *ridge.Regression // over the referenced answers; nil if none is rated
	signs      kernel.Matrix     // of the same answers
	forms      kernel.Matrix     // the traits of the rest
}

// prepare does what needs all of a question's answers, but no rating's value.
func (s *standard) prepare(g *Grader, c *cohort, ratings []float64) {
	peers := s.answers[c.from:c.to]
	weighSupport(g.space, peers)
	weighCentrality(g.space, peers)
	excuseSharedTerms(peers)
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
	if !isReferenced {
		c.prepareTelling(peers, len(known))
	}
}

// prepareAcross readies the models across questions, once every cohort is prepared.
func (s *standard) prepareAcross(ratings []float64) {
	referenced := s.answers[:s.referenced]
	if known := rated(ratings[:s.referenced]); len(known) > 0 {
		s.across = ridge.New(known, landmarksAcross, func(landmarks []int) kernel.Matrix { return likenessAcross(referenced, landmarks) })
		s.signs = signs(referenced, forestQuantiles, departures, forestKeys)
	}
	for _, c := range s.cohorts {
		if c.from >= s.referenced && c.within != nil {
			own := standardized(s.answers[c.from:c.to])
			if s.forms.Rows == 0 {
				s.forms = kernel.NewMatrix(len(s.answers)-s.referenced, own.Cols)
			}
			s.forms.Slice(c.from-s.referenced, c.to-s.referenced).CopyFrom(own)
		}
	}
}

// estimate learns from the ratings that are not NaN: first what raters do across questions, then
// how they depart from that in each.
func (s *standard) estimate(ratings []float64) []estimate {
	general := append(s.fromContent(ratings[:s.referenced]), s.fromForm(ratings)...)
	shares, caution := slices.Clone(general), caution(ratings)
	for _, c := range s.cohorts {
		start, own := general[c.from:c.to], ratings[c.from:c.to]
		if c.within != nil {
			copy(shares[c.from:], corrected(start, own, c.within, noiseWithin*caution))
		}
		c.addTelling(shares[c.from:], start, own)
	}
	s.matchSpread(shares, ratings)
	return s.withMisses(shares, general, ratings)
}

// fromContent corrects the script's scores. A forest has no such start to fall back on, so its say
// grows with the ratings, up to half.
func (s *standard) fromContent(ratings []float64) []float64 {
	shares := make([]float64, len(ratings))
	for i := range shares {
		shares[i] = s.answers[i].fromScript().share
	}
	n := float64(len(rated(ratings)))
	if n == 0 {
		return shares
	}
	shares = corrected(shares, ratings, s.across, noiseAcross*caution(ratings))
	blend(shares, forest.Predict(s.signs, ratings), n/(n+forestTrust)/2)
	return shares
}

// fromForm starts an answer with no reference at its question's mean rating, and corrects that by how it is written.
func (s *standard) fromForm(ratings []float64) []float64 {
	shares := slices.Repeat([]float64{math.NaN()}, len(ratings))
	for _, c := range s.cohorts {
		if c.within != nil {
			mean, _ := moments(ratings[c.from:c.to], ratings[c.from:c.to])
			copy(shares[c.from:], slices.Repeat([]float64{mean}, c.to-c.from))
		}
	}
	return corrected(shares[s.referenced:], ratings[s.referenced:], ridge.Linear(s.forms), noiseAcross)
}

// caution multiplies the noise while ratings are few, so that one slip cannot move every grade.
func caution(ratings []float64) float32 { return 1 + 10/float32(max(len(rated(ratings)), 1)) }
