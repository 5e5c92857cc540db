package grading

import (
	"math"

	"tracebook/models/grading/exact"
)

// evidence is what speaks for and against an answer, beside one reference. Each figure is from 0 to 1.
type evidence struct {
	comparison
	*Judgement         // nil without a language model
	support    float64 // from the other answers
}

// share is the part of the marks that the evidence earns. A right answer in the student's own words has only part
// of a reference, so a root lifts it. The weights were fitted to rated answers; see docs/background/grading.md.
func (v evidence) share(root float64) float64 {
	match, beyond, kept := v.match(), max(v.support-v.match(), 0), 1-v.contradiction()
	sum := -0.02 + 0.6*v.Recall + match*(0.85-0.55*v.disorder) + 0.9*beyond
	if v.Judgement != nil && !v.IsValue {
		sum = -0.31 + 0.41*v.Recall + 0.36*v.gramRecall + 0.95*beyond + 0.7*float64(v.Similarity) + 0.25*v.entailed()
		kept *= 1 - 0.15*v.replaced() // without the model, it may as well be a synonym
	}
	return math.Pow(min(max(sum, 0), 1), root) * kept
}

// entailed is the log odds of entailment, from 0 to 1: the model gives most right answers a small probability.
func (j *Judgement) entailed() float64 {
	const floor = 0.01
	return 0.5 + math.Log((float64(j.Entailment)+floor)/(1+floor-float64(j.Entailment)))/math.Log(1/floor+1)/2
}

// contradiction is the share of the marks that the answer loses for denying the reference.
func (v evidence) contradiction() float64 {
	kept := 1 - v.Conflict*(0.42+0.5*v.match())
	if v.IsValue && v.Flag == exact.NumberDiffers {
		kept = 1 - v.Conflict*(1-0.4*v.Recall)
	} else if v.Judgement != nil && !v.IsValue {
		kept *= 1 - 0.48*v.denied()
	}
	return 1 - kept
}

// denied discounts the model's contradiction by its habit of finding one between texts that are merely unrelated.
func (j *Judgement) denied() float64 {
	return float64(max(j.Contradiction-0.005, 0) * (1 - j.Entailment) * max(j.Similarity, 0))
}

// replaced is how surely the answer copies the reference but for a word, which the language model may find harmless.
func (v evidence) replaced() float64 {
	if v.Judgement == nil {
		return v.Replaced
	}
	return v.Replaced * (1 - float64(v.Entailment))
}

// doubt is that a likeness hides a fault.
func (v evidence) doubt() float64 { return max(v.Doubt, v.replaced()) }

// root lifts less where the script has many aspects, since a part of the reference is then a part of the answer, and
// where it has many right answers, since less is then left to the student's own words. That counts most in a question
// of one mark, where an answer that has only a part of each is simply wrong.
func (q *Question) root() float64 {
	perReference := 0.83
	if q.hasPartialCredit {
		perReference = 0.15
	}
	return lift + perReference*math.Log(float64(len(q.references))) + 0.1*math.Log(float64(max(len(q.aspects), 1)))
}

const lift = 0.36

func (e *example) evidence() evidence {
	v := evidence{comparison: e.nearest, support: e.support}
	if e.reading != nil {
		whole := e.reading.Judgements[0]
		for i := 1; i <= len(e.question.points) && len(e.question.points) > 1; i++ { // a part earns its marks
			whole.Entailment = max(whole.Entailment, e.reading.Judgements[i].Entailment)
		}
		v.Judgement = &whole
	}
	return v
}

// mistaken is from 0 to 1, as an answer is near one of the script's bad answers, and nearer than to its right ones.
func (e *example) mistaken() float64 {
	if e.mistake.reference == nil {
		return 0
	}
	right, wrong := e.evidence(), evidence{comparison: e.mistake}
	if e.reading != nil {
		wrong.Judgement = &e.reading.Judgements[len(e.reading.Judgements)-1]
	}
	distance := func(v evidence) float64 {
		nearness := (v.match() + v.Precision*v.Recall) / 2
		if v.Judgement != nil {
			nearness = (2*nearness + float64(v.Similarity+v.Entailment)/2) / 3
		}
		return 1.01 - nearness*(1-v.Conflict)
	}
	return ramp(distance(right)/(distance(right)+distance(wrong)), 0.45, 0.7) * ramp(distance(wrong), 0.88, 0.58)
}

func ramp(x, from, to float64) float64 { return min(max((x-from)/(to-from), 0), 1) }

// baseline is the estimate that needs no rating. Its share is NaN if the question has no reference.
func (e *example) baseline() estimate {
	if !e.question.hasReference() {
		return estimate{Share: math.NaN(), Error: usualError}
	}
	v := e.evidence()
	share := max(min(v.share(e.question.root()), e.ceiling)*(1-e.mistaken()), e.floor)
	return estimate{Share: share, Error: e.expectedError(v, share)}
}

// expectedError is greatest for a middling share. A low one may be a paraphrase, unless a fault was found or the
// script lists many right answers. A high one may hide a fault: in a changed or mended word, in words that only the class
// uses, or among those answers.
func (e *example) expectedError(v evidence, share float64) float64 {
	fault, many := max(v.contradiction(), e.mistaken()), min(math.Log(float64(len(e.question.references))), 1)
	borrowed := max(v.support-v.match(), 0) // from the class, which may share a misconception
	ifLow, ifHigh := 0.34-0.36*fault-0.2*many, many*(0.12+0.35*(1-v.Recall))+0.36*v.doubt()+0.35*fault+0.8*borrowed*borrowed
	ifMiddling := 0.93 - 0.18*indicator(e.question.hasPartialCredit) // where it may be just right
	return min(max(leastError+ifMiddling*share*(1-share)+(1-share)*(1-share)*ifLow+share*ifHigh, leastError), 0.5)
}
