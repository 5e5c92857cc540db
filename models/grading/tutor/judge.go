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

// judge marks the aspects that a reply meets, and returns the feedback on it.
func (d *Dialogue) judge(reply string) string {
	if len(d.aspects) == 0 {
		return sayThanks
	}
	nearness, measures := d.hear(d.points, reply)
	if measures.Badness > max(d.threshold, measures.Goodness, highest(nearness)) {
		return sayWrong
	}
	before, denied := d.met(), d.denied(reply)
	for _, said := range d.readings(reply) {
		nearness, _ := d.hear(d.points, said)
		for i, a := range d.aspects {
			a.isMet = a.isMet || a.isOpen() && !denied[i] && nearness[i] > d.threshold
		}
	}
	isCloser, completes := d.followCue(reply)
	asAlternative, _ := d.hear(d.alternatives, reply)
	for i, a := range d.aspects {
		a.isMet = a.isMet || a.isOpen() && !denied[i] && (completes && i == d.focus || highest(asAlternative) > max(alternative, d.threshold))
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
	case !isDenial && (isCloser || measures.Goodness > d.threshold || highest(nearness) > d.threshold):
		return sayNoNews
	}
	return sayNeutral
}

// denied says which aspects a sentence of the reply contradicts, by a negation or a number. The
// space hears neither. A right answer of the script's own contradicts none.
func (d *Dialogue) denied(reply string) []bool {
	denied := make([]bool, len(d.aspects))
	if d.isScripted(reply) {
		return denied
	}
	sentences := text.Sentences(reply)
	for i, a := range d.aspects {
		denied[i] = slices.ContainsFunc(sentences, func(sentence string) bool { return d.reader.Contradicts(a.claim, sentence) })
	}
	return denied
}

// readings are the texts in which an aspect may be met: the reply, each of its sentences, and the
// reply with each earlier one and with them all. The whole alone would not do, since the rest of
// what was said dilutes each point.
func (d *Dialogue) readings(reply string) []string {
	readings := append(text.Sentences(reply), reply, strings.Join(append(slices.Clone(d.said), reply), "\n"))
	for _, earlier := range d.said {
		readings = append(readings, earlier+"\n"+reply)
	}
	return readings
}

// followCue reads a reply with the hint or prompt that it answers, since one word may be all
// that is asked for. The cue's own words earn nothing.
func (d *Dialogue) followCue(reply string) (isCloser, completes bool) {
	if d.focus < 0 {
		return false, false
	}
	given := d.terms(d.pending)
	news := slices.DeleteFunc(strings.Fields(reply), func(word string) bool {
		return !slices.ContainsFunc(d.terms(word), func(term string) bool { return !slices.Contains(given, term) })
	})
	alone, _ := d.hear(d.points, d.pending)
	completed, _ := d.hear(d.points, d.pending+"\n"+strings.Join(news, " "))
	from, to := alone[d.focus], completed[d.focus]
	isCloser = to-from > cueGain*(1-from)
	return isCloser, isCloser && to > d.threshold
}
