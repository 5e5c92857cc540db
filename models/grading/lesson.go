package grading

import (
	"math"
	"slices"

	"tracebook/internal/numeric/forest"
	"tracebook/internal/numeric/ridge"
)

const (
	noiseWithin, noiseAcross = 0.6, 1.5
	forestTrust              = 200 // the number of ratings at which the forest has half its say
)

// estimate is a share of full marks, and by how much it is expected to miss a person's.
type estimate struct{ share, miss float64 }

// lesson is how the raters score: in all questions, and in each of a sitting's, by seat.
type lesson struct {
	standard
	questions []departure
}

// standard is what the raters do across questions.
type standard struct {
	// caution multiplies the noise while ratings are few, so that one slip cannot move every grade.
	caution               float32
	content, form, misses ridge.Weights
	forest                forest.Forest
	forestSay             float64
	pooled                stretch
	record                record
}

// departure is how they depart from that in one question.
type departure struct {
	mean    float64 // of the ratings
	within  ridge.Weights
	telling telling
	stretch stretch
	record  record
}

// teaching is a sheet's ratings, NaN where held back, for each half of a lesson that is still
// to be learned. A half with none is applied as it stands.
type teaching struct{ across, within []float64 }

// estimate grades a sheet. An answer whose rating is being learned gets, at each step, what it would get without it.
func (l *lesson) estimate(s *sheet, ratings teaching) []estimate {
	if ratings.across != nil {
		l.caution = caution(ratings.across)
	}
	general := append(l.fromContent(s, part(ratings.across, 0, s.referenced)), l.fromForm(s, ratings)...)
	shares := slices.Clone(general)
	for _, span := range s.spans {
		start, own, learned := general[span.from:span.to], part(ratings.within, span.from, span.to), &l.questions[span.cohort.seat]
		if span.cohort.rated > 0 {
			copy(shares[span.from:], span.within.corrected(start, own, noiseWithin*l.caution, &learned.within))
		}
		if span.signs.Rows > 0 {
			learned.telling.add(shares[span.from:], start, own, span.signs)
		}
	}
	l.matchSpread(s, shares, ratings)
	return l.withMisses(s, shares, general, ratings)
}

// fromContent corrects the script's scores. A forest has no such start to fall back on, so its say
// grows with the ratings, up to half.
func (l *lesson) fromContent(s *sheet, ratings []float64) []float64 {
	shares := make([]float64, s.referenced)
	for i := range shares {
		shares[i] = s.answers[i].fromScript().share
	}
	if s.signs.Rows == 0 {
		return shares
	}
	if ratings != nil {
		n := float64(len(rated(ratings)))
		l.forestSay = n / (n + forestTrust) / 2
	}
	shares = s.across.corrected(shares, ratings, noiseAcross*caution(ratings), &l.content)
	blend(shares, vote(s.signs, ratings, &l.forest), l.forestSay)
	return shares
}

// fromForm starts an answer with no reference at its question's mean rating, and corrects that by how it is written.
func (l *lesson) fromForm(s *sheet, ratings teaching) (shares []float64) {
	for _, span := range s.spans {
		if span.from < s.referenced {
			continue
		}
		learned := &l.questions[span.cohort.seat]
		if own := part(ratings.within, span.from, span.to); own != nil {
			learned.mean, _ = moments(own, own)
		}
		shares = append(shares, slices.Repeat([]float64{learned.mean}, span.to-span.from)...)
	}
	if s.forms.Rows == 0 {
		return slices.Repeat([]float64{math.NaN()}, len(shares))
	}
	return linear(s.forms).corrected(shares, part(ratings.across, s.referenced, len(s.answers)), noiseAcross, &l.form)
}

func caution(ratings []float64) float32 { return 1 + 10/float32(max(len(rated(ratings)), 1)) }
