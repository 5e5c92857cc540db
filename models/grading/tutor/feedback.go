package tutor

import (
	"slices"
	"strings"

	"tracebook/internal/text"
)

const (
	cueGain     = 0.1 // the share of the way from a cue to its aspect that a reply must go
	alternative = 0.8 // how near to another right answer a reply must be to stand for the ideal one
)

// feedback marks the aspects that a reply meets, and says how good it is.
func (d *Dialogue) feedback(reply string) string {
	if len(d.aspects) == 0 {
		return sayThanks
	}
	similarities, measures := d.similarities(reply, d.points...), d.grader.Measure(d.question, reply)
	if measures.Badness > max(d.threshold, measures.Goodness, highest(similarities)) {
		return sayWrong
	}
	before, denied := d.met(), d.denied(reply)
	isCloser, completes := d.followCue(reply)
	isAlternative := d.similarities(reply, d.alternatives)[0] > max(alternative, d.threshold)
	for _, said := range d.passages(reply) {
		for i, similarity := range d.similarities(said, d.points...) {
			a, isMade := d.aspects[i], similarity > d.threshold || completes && i == d.focus || isAlternative
			a.isMet = a.isMet || a.isOpen() && !denied[i] && isMade
		}
	}
	isDenial := slices.Contains(denied, true)
	if !isDenial {
		d.said = append(d.said, reply)
	}
	switch {
	case d.met() == len(d.aspects):
		return sayComplete
	case d.met() > before:
		d.mayPump = true
		return sayProgress
	case !isDenial && (isCloser || measures.Goodness > d.threshold || highest(similarities) > d.threshold):
		return sayNoNews
	}
	return sayNeutral
}

// denied says which aspects a sentence of the reply contradicts, by a negation or a number. The
// space shows neither. A right answer of the script's own contradicts none.
func (d *Dialogue) denied(reply string) []bool {
	denied := make([]bool, len(d.aspects))
	if d.isScripted(reply) {
		return denied
	}
	sentences := text.Sentences(reply)
	for i, a := range d.aspects {
		denied[i] = slices.ContainsFunc(sentences, func(said string) bool { return d.analyzer.Contradicts(a.claim, said) })
	}
	return denied
}

// passages are the texts in which an aspect may be met: the reply, each of its sentences, and the
// reply with each earlier one and with them all. The whole alone would not do, since the rest of
// what was said dilutes each point.
func (d *Dialogue) passages(reply string) []string {
	passages := append(text.Sentences(reply), reply, strings.Join(append(slices.Clone(d.said), reply), "\n"))
	for _, earlier := range d.said {
		passages = append(passages, earlier+"\n"+reply)
	}
	return passages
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
	return isCloser, isCloser && to > d.threshold
}
