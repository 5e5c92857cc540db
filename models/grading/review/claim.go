package review

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// claim is what a text says, as far as its content words, negations and numbers tell.
type claim struct {
	content, affirmed, negated set
	numbers                    []string
}

// claim takes a negation to bear on the next content word, or on the last if none follows.
func (r *Reader) claim(words []word) claim {
	var affirmed, negated []uint32
	isNegating := false
	for _, w := range words {
		switch {
		case r.negations.has(w.id):
			isNegating = true
		case r.grammar.function.has(w.id):
		case isNegating:
			negated, isNegating = append(negated, w.id), false
		default:
			affirmed = append(affirmed, w.id)
		}
	}
	if last := len(affirmed) - 1; isNegating && last >= 0 {
		affirmed, negated = affirmed[:last], append(negated, affirmed[last])
	}
	return claim{newSet(slices.Concat(affirmed, negated)), newSet(affirmed), newSet(negated), numbers(words)}
}

// denies is true if c negates a word that other only affirms.
func (c claim) denies(other claim) bool {
	return slices.ContainsFunc(c.negated, func(id uint32) bool { return other.affirmed.has(id) && !other.negated.has(id) })
}

// Contradicts is true if a negation or a number sets a text at odds with the question's references.
func (r *Reader) Contradicts(q Question, written string) bool {
	return len(q.contradictions(r.claim(r.words(written)))) > 0
}

// contradictions compares an answer with the references of which it has the greatest share.
// Agreeing with any one of those is enough.
func (q Question) contradictions(said claim) (flags []string) {
	const leastShare = 0.5 // with less in common, a negation is about something else
	hasStrayNumber := hasOther(said.numbers, q.numbers)
	nearest, negation, number := -1.0, false, false
	for _, reference := range q.references {
		share := said.content.shareOf(reference.content)
		if share > nearest {
			nearest, negation, number = share, share >= leastShare, hasStrayNumber
		}
		if share == nearest {
			negation = negation && len(said.negated) != len(reference.negated) && (said.denies(reference) || reference.denies(said))
			number = number && hasOther(reference.numbers, said.numbers)
		}
	}
	if negation {
		flags = append(flags, NegationDiffers)
	}
	if number {
		flags = append(flags, NumberDiffers)
	}
	return flags
}

func hasOther(numbers, known []string) bool {
	return slices.ContainsFunc(numbers, func(number string) bool { return !slices.Contains(known, number) })
}

var (
	leadingNumber = regexp.MustCompile(`^-?[.,]?\d[\d.,]*`)
	thousands     = regexp.MustCompile(`^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$`)
)

// numbers spells alike the numbers that are equal: 1.5, 1.50, 1,5 and the start of 1.5V.
func numbers(words []word) (found []string) {
	for _, w := range words {
		if w.stem == "" || w.stem[0] > '9' {
			continue
		}
		number, comma := leadingNumber.FindString(w.stem), "."
		if thousands.MatchString(number) {
			comma = ""
		}
		if value, err := strconv.ParseFloat(strings.ReplaceAll(number, ",", comma), 64); err == nil {
			found = append(found, strconv.FormatFloat(value, 'g', -1, 64))
		}
	}
	return found
}
