package grading

import "math"

// Report is a grade as the table grades has it. A figure is NaN where the table has null.
type Report struct {
	Share, Confidence                              float64
	Completeness, Compatibility, Goodness, Badness float64
	NeedsReview                                    bool
	Flags                                          []string
	NextHint                                       string
	Aspects                                        []AspectReport
}

// AspectReport is a row of the table grade_aspects.
type AspectReport struct {
	ID, Text                             string
	Cosine                               float64
	IsMatched, IsCovered, IsContradicted bool
	Passage                              string
}

// Report takes the cosine above which two texts match.
func (g Grade) Report(threshold float64) Report {
	// This takes off float32's error, so that full marks are exactly 1.
	round := func(figure float64) float64 { return math.Round(figure*1e5) / 1e5 }
	r := Report{
		Share: round(g.Share), Confidence: round(g.Confidence),
		Completeness: round(g.Completeness(threshold)), Compatibility: round(g.Compatibility(threshold)),
		Goodness: round(g.Goodness), Badness: round(g.Badness),
		NeedsReview: g.NeedsReview, Flags: g.Flags, NextHint: g.NextHint,
	}
	for n, a := range g.Aspects {
		found, isMatched := g.Findings[n], a.IsMatched(threshold)
		if found.Passage == "" && isMatched {
			found.Passage = a.Passage
		}
		r.Aspects = append(r.Aspects, AspectReport{
			a.ID, a.Text, round(a.Cosine), isMatched, found.IsCovered, found.IsContradicted, found.Passage,
		})
	}
	return r
}
