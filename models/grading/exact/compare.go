package exact

import "slices"

// The flags of a contradiction.
const (
	NegationDiffers = "negation_differs"
	NumberDiffers   = "number_differs"
	Opposite        = "opposite"
	Reversed        = "reversed"
)

// Finding is what the checks make of an answer beside one right statement. Its figures are from 0 to 1.
type Finding struct {
	Recall    float64 // the share of the statement that the answer has
	Precision float64 // the share of the answer that the statement or the question has
	Conflict  float64 // how surely the answer contradicts the statement
	Flag      string  // how it does
	Replaced  float64 // how surely it copies a clause with one term changed, for better or worse
	Doubt     float64 // that a likeness hides a fault: in a mended word, a letter's case, a hedge or the order of values
	IsValue   bool    // the statement is mostly numbers or formulas, and the answer has one
}

// weight favours what the question does not give away.
func (t term) weight() float64 {
	switch {
	case t.class != content:
		return 0
	case t.isAsked:
		return 0.1
	case t.value != nil:
		return 2
	}
	return 1
}

// Compare sets what was said beside what is right.
func (q *Question) Compare(right, said Statement) (f Finding) {
	var found, values, total, own, all float64
	for i, t := range right.terms {
		if slices.ContainsFunc(right.terms[:i], t.is) {
			continue
		}
		if total += t.weight(); slices.ContainsFunc(said.terms, t.is) {
			found += t.weight()
		}
		if t.value != nil {
			values += t.weight()
		}
	}
	for _, t := range said.terms {
		if all += t.weight(); t.isAsked || slices.ContainsFunc(right.terms, t.is) {
			own += t.weight()
		}
	}
	f = Finding{Recall: found / max(total, 0.01), Precision: own / max(all, 0.01), IsValue: values > total/2}
	f.note(NumberDiffers, valueConflict(right, said, f.IsValue))
	f.IsValue = f.IsValue && slices.ContainsFunc(said.terms, func(t term) bool { return t.value != nil })
	for _, clause := range right.clauses {
		flag, conflict, replaced := q.judge(clause, right, said)
		f.note(flag, conflict)
		f.Replaced = max(f.Replaced, replaced)
	}
	if f.Conflict == 0 && f.Recall > 0.8 && f.Precision > 0.8 && isExchanged(right, said) {
		f.note(Reversed, f.Recall*f.Precision)
	}
	if f.Conflict < 1 && f.Recall > 0.5 && q.hasMovedTerm(right, said) {
		f.note(Reversed, f.Recall)
	}
	f.note(NumberDiffers, operatorConflict(right, said))
	f.Doubt = doubt(right, said, f)
	return f
}

func (f *Finding) note(flag string, conflict float64) {
	if conflict > f.Conflict {
		f.Flag, f.Conflict = flag, conflict
	}
}

// valueConflict finds an answer that lacks one of the right values, and gives another. Among many words,
// it is sure only if the other stands in the same place.
func valueConflict(right, said Statement, isValue bool) float64 {
	isNew := func(t term) bool { return t.value != nil && !t.isAsked }
	isChoice := !slices.ContainsFunc(right.terms, isNew) // between values that the question offers
	lacking := func(terms, others []term) (places []int) {
		for i, t := range terms {
			if t.value != nil && (isChoice || !t.isAsked) && !slices.ContainsFunc(others, t.is) {
				places = append(places, i)
			}
		}
		return places
	}
	missing, stray := lacking(right.terms, said.terms), lacking(said.terms, right.terms)
	switch {
	case len(stray) == 0 || len(missing) == 0 && (!said.isHedged || right.isHedged || !isValue):
		return 0
	case isValue || size(said.terms) <= 2:
		return 1
	}
	isSame := func(i, j int) bool {
		return min(i, j) >= 0 && i < len(right.terms) && j < len(said.terms) && right.terms[i].is(said.terms[j])
	}
	for _, i := range missing {
		for _, j := range stray {
			a, b := right.terms[i].value, said.terms[j].value
			if isSame(i-1, j-1) || isSame(i+1, j+1) || a.unit.factor != 0 && b.unit.factor != 0 {
				return 1
			}
		}
	}
	return 0.3
}

// judge weighs the answer's clause that is most about the given one. Of several, one that agrees is enough.
func (q *Question) judge(clause []term, right, said Statement) (flag string, conflict, replaced float64) {
	most := 0.0
	for _, own := range said.clauses {
		a := align(clause, own)
		if a.overlap == 0 || a.overlap < most {
			continue
		}
		ownFlag, ownConflict := q.conflict(a, right)
		isAbout := func(other []term) bool {
			b := align(other, own)
			_, conflict := q.conflict(b, right)
			return b.overlap > a.overlap || conflict == 0 && ownConflict > 0 && b.overlap >= 0.6*a.overlap
		}
		if (a.overlap > most || ownConflict < conflict) && !slices.ContainsFunc(right.clauses, isAbout) {
			// In a long answer, one clause is more likely an aside or a condition.
			extent := min(0.4+1.5*a.paired/size(said.terms), 1)
			flag, conflict, replaced, most = ownFlag, extent*ownConflict, a.replaced(said.terms), a.overlap
		}
	}
	return flag, conflict, replaced
}
