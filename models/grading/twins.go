package grading

import (
	"math"

	"tracebook/internal/text"
)

// twins are a question's answers that are graded or rated already, by their words. Equal answers get equal grades.
type twins map[string][]*Answer

const farOff = 0.5 // of full marks

func twinKey(a *Answer) string { return normalized(text.Notation(a.Text)) }

func newTwins(g *group, answers []Answer) twins {
	t := twins{}
	for _, i := range g.members {
		if a := &answers[i]; a.IsGraded || !math.IsNaN(a.Rating) {
			t[twinKey(a)] = append(t[twinKey(a)], a)
		}
	}
	return t
}

// settle gives an answer the mean rating of the others with the same words or, if there is none, their grade.
func (t twins) settle(grade *Grade, own *Answer) {
	if len(t) == 0 {
		return
	}
	var ratings []float64
	for _, other := range t[twinKey(own)] {
		if other != own && !math.IsNaN(other.Rating) {
			ratings = append(ratings, other.Rating)
		} else if other != own && math.IsNaN(own.Rating) {
			grade.Share, grade.Confidence, grade.NeedsReview = other.Share, other.Confidence, other.IsDoubtful
		}
	}
	if n, mean, deviation := moments(ratings, ratings); n > 0 {
		doubt := max(deviation, leastError)
		if distance := math.Abs(mean - grade.Share); n == 1 && distance > farOff { // a lone mark may be a slip
			doubt = distance/2 + leastError
		}
		grade.Share, grade.Confidence, grade.NeedsReview = mean, 1-doubt, doubt > tolerableUnrated
	}
}
