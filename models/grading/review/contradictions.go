package review

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tracebook/internal/text"
)

// claim is what a text says, as far as its content words, negations and numbers tell.
type claim struct {
	content, affirmed, negated set
	numbers                    []string
}

// claim takes a negation to bear on the next content word, or on the last if none follows.
func (an *Analyzer) claim(words []word) claim {
	var affirmed, negated []uint32
	isNegating := false
	for _, w := range words {
		switch {
		case an.negations.Has(w.id):
			isNegating = true
		case an.stopWords.function.Has(w.id):
		case isNegating:
			negated, isNegating = append(negated, w.id), false
		default:
			affirmed = append(affirmed, w.id)
		}
	}
	if last := len(affirmed) - 1; isNegating && last >= 0 {
		affirmed, negated = affirmed[:last], append(negated, affirmed[last])
	}
	content := text.NewSet(slices.Concat(affirmed, negated))
	return claim{content, text.NewSet(affirmed), text.NewSet(negated), numbers(words)}
}

// denies is true if c negates a word that other only affirms.
func (c claim) denies(other claim) bool {
	return other.affirmed.Count(c.negated.Without(other.negated)) > 0
}

// Contradicts is true if a negation or a number sets a text at odds with the question's references.
func (an *Analyzer) Contradicts(q Question, plain string) bool {
	return len(q.contradictions(an.claim(an.words(plain)))) > 0
}

// contradictions compares an answer with the references of which it has the greatest share.
// Agreeing with any one of those is enough.
func (q Question) contradictions(said claim) (flags []string) {
	const leastShare = 0.5 // with less in common, a negation is about something else
	hasStrayNumber := hasOther(said.numbers, q.numbers)
	nearest, negation, number := -1.0, false, false
	for _, reference := range q.references {
		share := shareOf(said.content, reference.content)
		if share > nearest {
			nearest, negation, number = share, share >= leastShare, hasStrayNumber
		}
		if share == nearest {
			isDenial := said.denies(reference) || reference.denies(said)
			negation = negation && isDenial && len(said.negated) != len(reference.negated)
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
