package exact

import "slices"

// alignment pairs the terms of two clauses.
type alignment struct {
	right, said []term
	places      []int // in said, of each right term; -1 if it has none
	opposites   int
	paired      float64 // content terms
	overlap     float64 // the same, with an opposite counting for a little less
}

// align pairs terms that are the same, in order where they recur, and then terms that are opposites.
func align(right, said []term) alignment {
	a := alignment{right: right, said: said, places: slices.Repeat([]int{-1}, len(right))}
	isSameStem := func(t, other term) bool { return t.value == nil && t.stem == other.stem }
	for pass, isPair := range []func(t, other term) bool{isSameStem, term.is, term.opposes} {
		for i, t := range right {
			for j, other := range said {
				if a.places[i] >= 0 || t.class == negation || !isPair(t, other) || slices.Contains(a.places, j) {
					continue
				}
				if a.places[i] = j; pass == 2 {
					a.opposites, a.overlap = a.opposites+1, a.overlap-0.1
				}
				if t.class == content || pass == 2 {
					a.paired, a.overlap = a.paired+1, a.overlap+1
				}
			}
		}
	}
	return a
}

// conflict counts the turns of meaning between two clauses. Two cancel: "not more" agrees with "less". It is
// surer the more the clauses have in common.
func (q *Question) conflict(a alignment, right Statement) (flag string, conflict float64) {
	turns, sure := 0, 1.0
	rightBearing := bearing(a.right, func(i int) bool { return a.places[i] >= 0 })
	saidBearing := bearing(a.said, func(j int) bool { return slices.Contains(a.places, j) })
	if (rightBearing < 0) != (saidBearing < 0) {
		turns, flag, sure = 1, NegationDiffers, max(rightBearing, saidBearing)
	}
	if a.opposites > 0 {
		turns, flag = turns+a.opposites, Opposite
	}
	if q.isReversed(a) {
		turns, flag = turns+1, Reversed
	}
	if turns%2 == 0 && (a.opposites < 2 || turns > 2 || a.paired < max(size(a.right), size(a.said))) {
		return "", 0
	}
	if turns%2 == 0 { // "more heat, faster" for "less heat, slower" may be right, but "lose, slower" for "gain, faster" is not
		sure /= 2
	}
	own := a.paired
	for j, t := range a.said {
		if t.class == content && !slices.Contains(a.places, j) {
			if own++; slices.ContainsFunc(right.terms, t.is) { // it runs on into another of the right clauses
				own -= 0.75
			}
		}
	}
	return flag, sure * a.paired / max(own, 1) * min(0.5+a.paired/size(a.right), 1)
}

func size(clause []term) float64 {
	return max(count(clause, func(t term) bool { return t.class == content }), 1)
}

// bearing is how surely a clause's negation bears on what the two clauses share, or -1 if it has none.
// A negation's scope is the words after it, the first above all, or the whole clause if it comes last.
func bearing(clause []term, isShared func(i int) bool) float64 {
	start := slices.IndexFunc(clause, func(t term) bool { return t.class == negation })
	if start < 0 {
		return -1
	}
	sure := 1.0
	for i := start; i < len(clause); i++ {
		if clause[i].class != content {
			continue
		}
		if isShared(i) {
			return sure
		}
		sure *= 0.7
	}
	if sure == 1 {
		return 1
	}
	return 0
}

// isReversed is true if two things have changed places around a relation that does not hold both ways, or have kept
// their places while one clause is in the passive.
func (q *Question) isReversed(a alignment) bool {
	isPassive := func(clause []term, from, to int) bool {
		return slices.ContainsFunc(clause[min(from, to):max(from, to)], func(t term) bool { return t.class == agent })
	}
	isThing := func(i int) bool { return a.places[i] >= 0 && a.right[i].class == content }
	for k, relation := range a.right {
		if q.symmetric[relation.stem] {
			return false
		}
		isNoun := k > 0 && a.right[k-1].class == direction
		keepsObject := relation.class == direction && k+1 < len(a.right) && a.places[k+1] == a.places[k]+1
		if a.places[k] < 0 || relation.value != nil || isNoun || keepsObject {
			continue
		}
		for i := range k {
			for j := k + 1; j < len(a.right) && isThing(i); j++ {
				if !isThing(j) || a.isRepeated(i) || a.isRepeated(j) {
					continue
				}
				first, middle, last := a.places[i], a.places[k], a.places[j]
				isTurned := isPassive(a.right, i, j) != isPassive(a.said, first, last)
				if last < middle && middle < first && !isTurned && a.keepsMarkers(i, j) ||
					first < middle && middle < last && isTurned && a.isVerbOfPassive(k) {
					return true
				}
			}
		}
	}
	return false
}

// isRepeated is true of a right term that either clause has twice, so that its place says nothing.
func (a alignment) isRepeated(i int) bool {
	return count(a.right, a.right[i].is)+count(a.said, a.right[i].is) > 2
}

// keepsMarkers is true unless a word such as "from" has moved with one of two terms that changed places.
func (a alignment) keepsMarkers(i, j int) bool {
	marker := func(clause []term, i int) string {
		if i > 0 && clause[i-1].class == direction {
			return clause[i-1].stem
		}
		return ""
	}
	isKept := func(i int) bool { return marker(a.right, i) != "" && marker(a.right, i) == marker(a.said, a.places[i]) }
	return !isKept(i) && !isKept(j)
}

// isVerbOfPassive is true of a right term that "by" follows in one clause, and a shared term in the other.
func (a alignment) isVerbOfPassive(k int) bool {
	r, s := k+1, a.places[k]+1
	if a.right[r].class == agent {
		return r+1 < len(a.right) && a.places[r+1] == s
	}
	return a.said[s].class == agent && a.places[r] == s+1
}

// replaced is how surely a clause copies the right one but for a term, which the whole answer lacks.
func (a alignment) replaced(answer []term) (sure float64) {
	for i, t := range a.right {
		if t.class != content || t.isAsked || slices.ContainsFunc(answer, t.is) {
			continue
		}
		from, to := 0, len(a.said) // the gap that t leaves
		for k, place := range a.places {
			if place >= 0 && k < i {
				from = place + 1
			} else if place >= 0 && k > i {
				to = place
				break
			}
		}
		isStray := func(t term) bool { return t.class == content && !t.isAsked && !slices.ContainsFunc(a.right, t.is) }
		if from < to && to-from <= 2 && slices.ContainsFunc(a.said[from:to], isStray) {
			sure = min((a.paired+1)/max(size(a.right), size(a.said)), 1) * min(a.paired/2+0.25, 1)
		}
	}
	return sure
}

// isExchanged is true if two terms each follow what the other should, even in different clauses.
func isExchanged(right, said Statement) bool {
	type link struct{ before, term term }
	links := func(s Statement) (found []link) {
		for _, clause := range s.clauses {
			for i := 1; i < len(clause); i++ {
				if clause[i].class == content {
					found = append(found, link{clause[i-1], clause[i]})
				}
			}
		}
		return found
	}
	has := func(links []link, before, t term) bool {
		return slices.ContainsFunc(links, func(l link) bool { return l.before.is(before) && l.term.is(t) })
	}
	wanted, given := links(right), links(said)
	lost := slices.DeleteFunc(slices.Clone(wanted), func(l link) bool { return has(given, l.before, l.term) })
	given = slices.DeleteFunc(given, func(l link) bool { return has(wanted, l.before, l.term) })
	for i, a := range lost {
		for _, b := range lost[:i] {
			if has(given, a.before, b.term) && has(given, b.before, a.term) {
				return true
			}
		}
	}
	return false
}
