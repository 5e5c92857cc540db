package exact

import (
	"slices"
	"strings"
)

// doubt finds a likeness to the right statement that may hide a fault, which only a person can judge.
func doubt(right, said Statement, f Finding) float64 {
	isKey := func(t term) bool { return t.class == content && !t.isAsked }
	isStray := func(t term) bool { return isKey(t) && !slices.ContainsFunc(right.terms, t.is) }
	keys := count(right.terms, isKey)
	isOtherCase := func(t term) bool { // CO is not Co, nor Aa aa
		return slices.ContainsFunc(right.terms, func(r term) bool {
			return r.symbol != t.symbol && strings.EqualFold(r.symbol, t.symbol) && r.symbol != strings.ToLower(r.symbol)
		})
	}
	isStrayValue := func(t term) bool { return t.value != nil && isStray(t) }
	switch {
	case keys <= 3 && said.isHedged && !right.isHedged && slices.ContainsFunc(said.terms, isStray),
		keys <= 2 && slices.ContainsFunc(said.terms, isOtherCase),
		keys <= 2 && f.Recall < 0.6 && size(said.terms) <= 3 && slices.ContainsFunc(said.terms, isStray),
		f.IsValue && (f.Recall < 0.9 || slices.ContainsFunc(said.terms, isStrayValue) || isReordered(right, said)):
		return 1
	}
	// One letter may make another word, as in alkane and alkene.
	return min(2*count(said.terms, func(t term) bool { return t.isOneLetterOff && isKey(t) })/max(keys, 1), 1)
}

func count(terms []term, isCounted func(term) bool) (n float64) {
	for _, t := range terms {
		if isCounted(t) {
			n++
		}
	}
	return n
}

// isReordered is true if a list of values, such as a point or a sequence, comes in another order.
func isReordered(right, said Statement) bool {
	var places []int
	for _, t := range right.terms {
		if place := slices.IndexFunc(said.terms, t.is); t.value != nil && t.value.name == "" && place >= 0 &&
			!slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	return !right.isHedged && !slices.IsSorted(places)
}

// operatorConflict finds a short formula in which one operator stands for another.
func operatorConflict(right, said Statement) float64 {
	lacks := func(operators string) func(rune) bool {
		return func(r rune) bool { return !strings.ContainsRune(operators, r) }
	}
	if size(right.terms) <= 4 && strings.ContainsFunc(right.operators, lacks(said.operators)) &&
		strings.ContainsFunc(said.operators, lacks(right.operators+"=")) {
		return 1
	}
	return 0
}

// hasMovedTerm is true if a clause is copied but for one term, which has changed places with one of another clause.
func (q *Question) hasMovedTerm(right, said Statement) bool {
	return slices.ContainsFunc(right.clauses, func(clause []term) bool {
		isWhole := func(own []term) bool { return align(clause, own).overlap >= size(clause) }
		if size(clause) < 3 || slices.ContainsFunc(clause, func(t term) bool { return q.symmetric[t.stem] }) ||
			slices.ContainsFunc(said.clauses, isWhole) {
			return false
		}
		return slices.ContainsFunc(said.clauses, func(own []term) bool {
			var changed []int
			for i := 0; i < len(clause) && len(own) == len(clause); i++ {
				if !clause[i].is(own[i]) {
					changed = append(changed, i)
				}
			}
			return len(changed) == 1 && slices.ContainsFunc(right.terms, own[changed[0]].is) &&
				slices.ContainsFunc(said.terms, clause[changed[0]].is)
		})
	})
}
