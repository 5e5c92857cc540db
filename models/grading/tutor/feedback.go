package tutor

import (
	"context"
	"slices"
	"strings"

	"tracebook/models/grading"
)

const (
	nearFrom          = 0.4 // the share of an aspect's marks at which a reply is on the right lines
	cueGain           = 0.1 // the share of the way from a cue to its aspect that a reply must go
	longestCompletion = 4   // words; a longer reply must make its point by itself
)

// feedback marks the aspects that a reply meets, and says how good it is.
func (d *Dialogue) feedback(reply string) string {
	if len(d.aspects) == 0 {
		return sayThanks
	}
	verdict := d.judge(reply)
	if verdict.IsMistaken {
		return sayWrong
	}
	isDenial := slices.ContainsFunc(verdict.Findings, func(f grading.AspectFinding) bool { return f.IsContradicted })
	together := verdict
	if len(d.said) > 0 {
		together = d.judge(strings.Join(append(slices.Clone(d.said), reply), "\n"))
	}
	before := d.met()
	isNear, completes := d.followCue(reply)
	for i, a := range d.aspects {
		own := verdict.Findings[i]
		isMade := own.IsSure || together.Findings[i].IsSure || completes && i == d.focus
		a.isMet, isNear = a.isMet || a.isOpen() && !own.IsContradicted && isMade, isNear || own.Share >= nearFrom
	}
	if !isDenial {
		d.said = append(d.said, reply)
	}
	switch {
	case d.met() == len(d.aspects):
		return sayComplete
	case d.met() > before:
		d.mayPump = true
		return sayProgress
	case !isDenial && isNear:
		return sayNoNews
	}
	return sayNeutral
}

// judge cannot fail, since New has loaded the language model, and a reply is too short to interrupt.
func (d *Dialogue) judge(said string) grading.Verdict {
	verdict, _ := d.grader.Judge(context.Background(), d.question, said, d.model)
	return verdict
}

// followCue reads a reply with the hint or prompt that it answers, since one word may be all
// that is asked for. The cue's own words earn nothing.
func (d *Dialogue) followCue(reply string) (isCloser, completes bool) {
	if d.focus < 0 {
		return false, false
	}
	given := d.terms(d.pending)
	added := slices.DeleteFunc(strings.Fields(reply), func(word string) bool {
		return len(d.terms(word).Without(given)) == 0
	})
	from := d.similarities(d.pending, d.points[d.focus])[0]
	to := d.similarities(d.pending+"\n"+strings.Join(added, " "), d.points[d.focus])[0]
	isCloser = to-from > cueGain*(1-from)
	return isCloser, isCloser && to > d.threshold && len(added) <= longestCompletion
}
