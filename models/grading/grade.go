package grading

import (
	"math"
	"slices"
)

// The flags of a grade.
const (
	UnknownQuestion = "unknown_question"
	NoReference     = "no_reference"
	Blank           = "blank"
	NoKnownTerms    = "no_known_terms"
	RepeatsQuestion = "repeats_question"
	OffTopic        = "off_topic"
	Attachment      = "attachment"
)

const (
	offTopicBelow              = 0.1       // goodness, badness and the match
	outlierBelow, typicalAbove = 0.25, 0.5 // as shares of a question's median centrality
)

// Grade is the verdict on one answer. A figure is NaN where there is nothing to compare with.
type Grade struct {
	Answer *Answer
	Measures
	Share, Confidence float64
	NeedsReview       bool
	Flags             []string
	Findings          []AspectFinding
	NextHint          string
}

// estimate is a share of full marks, and its expected absolute difference from a person's.
type estimate struct {
	Share, Error float64
	Learned      float64 // from 0 to 1: how far it rests on ratings of like answers
}

// newGrade lets an answer's flag, if it has one, overrule the estimate.
func newGrade(isScripted bool, e estimate, flag string) Grade {
	grade := Grade{Share: e.Share, Confidence: 1 - e.Error}
	if flag == Attachment {
		grade.Share, grade.Confidence = math.NaN(), math.NaN()
	} else if math.IsNaN(e.Share) {
		grade.Flags = []string{NoReference}
		if !isScripted {
			grade.Flags = []string{UnknownQuestion}
		}
	} else if flag != "" && flag != OffTopic {
		grade.Share = 0
	}
	if flag == Blank {
		grade.Share, grade.Confidence = 0, 1
	}
	if flag != "" {
		grade.Flags = append(grade.Flags, flag)
	}
	grade.NeedsReview = 1-grade.Confidence > tolerableUnrated+e.Learned*(tolerableRated-tolerableUnrated) ||
		slices.ContainsFunc(grade.Flags, func(flag string) bool { return flag != Blank })
	return grade
}

// flag is what an answer's text earns beside the script and its peers, if anything.
func (p *peers) flag(e *example, m Measures, isPeer bool) string {
	flag, isFar := e.voidFlag, m.Goodness < offTopicBelow && !(m.Badness >= offTopicBelow)
	// Words that two answers use count as known, as they will once the space is retrained.
	isShared := func(term string) bool { return float64(p.Terms[term].Answers) > indicator(isPeer) }
	if flag == NoKnownTerms && slices.ContainsFunc(e.terms, isShared) {
		flag, isFar = "", e.question.hasReference()
	}
	isFar = isFar && e.nearest.match() < offTopicBelow && !e.nearest.IsValue && e.nearest.Conflict < flaggedFrom &&
		!(e.baseline().Share >= coveredFrom)
	// The peers say what the topic is: wholly if there is no reference, and otherwise to clear
	// an answer that is far from the script but like the others.
	if p.Count >= fewestPeers && p.MedianCentrality > 0 {
		centrality := p.centrality(e, isPeer)
		isOutlier, isTypical := centrality < outlierBelow*p.MedianCentrality, centrality > typicalAbove*p.MedianCentrality
		isFar = isFar && !isTypical || !e.question.hasReference() && isOutlier
	}
	if flag == "" && isFar {
		return OffTopic
	}
	return flag
}
