package grading

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"tracebook/internal/lsa"
)

// formTraits describe how an answer is written. Each counts distinct things, so that saying
// something again adds nothing.
func (g *Grader) formTraits(r *reading) []float64 {
	var letters, long, weights, pauses, stops, capitals float64
	for _, term := range r.terms {
		weight, _ := g.space.Weight(term)
		weights += float64(weight)
	}
	words := distinct(strings.Fields(r.text))
	for _, word := range words {
		size := utf8.RuneCountInString(word)
		first, _ := utf8.DecodeRuneInString(word)
		last, _ := utf8.DecodeLastRuneInString(word)
		letters, long, capitals = letters+float64(size), long+count(size > 7), capitals+count(unicode.IsUpper(first))
		isStop := unicode.Is(unicode.Sentence_Terminal, last)
		stops, pauses = stops+count(isStop), pauses+count(!isStop && unicode.IsPunct(last))
	}
	terms, length := float64(len(r.terms)), float64(len(pairs(r.sequence)))
	return []float64{
		math.Log1p(terms), math.Log1p(length), math.Sqrt(length), math.Sqrt(letters), math.Sqrt(weights), math.Sqrt(long),
		math.Sqrt(stops), math.Sqrt(pauses), math.Sqrt(capitals),
		letters / float64(len(words)+1), weights / (terms + 1), r.known, r.centrality,
	}
}

// contentTraits describe an answer beside its nearest reference, on scales that mean the same in
// every question.
func (g *Grader) contentTraits(r *reading) []float64 {
	ref := r.nearest
	news, wanted := r.terms.without(ref.discounted), ref.terms.without(ref.discounted)
	own := pairs(r.sequence)
	var anyReference, anyPair termSet
	for _, other := range r.question.references {
		anyReference, anyPair = append(anyReference, other.terms...), append(anyPair, other.pairs...)
	}
	traits := []float64{
		r.fromScript().share, r.cosine, r.recall, r.support, r.centrality, r.vector.Cosine(ref.whole),
		ref.terms.shareIn(r.terms, g.space), wanted.shareIn(news, g.space), news.shareIn(distinct(anyReference), g.space),
		ref.pairs.shareIn(own, g.space), own.shareIn(distinct(anyPair), g.space), g.alignment(wanted, news),
		r.question.given.shareIn(r.terms, g.space), r.terms.shareIn(r.question.given, g.space),
		math.Log1p(float64(len(r.terms))) / 4, math.Log1p(float64(len(wanted))) / 4,
	}
	if len(r.question.bad) > 0 {
		return append(traits, max(bestCosine(r.vector, r.question.bad)-r.vector.Cosine(ref.whole), 0))
	}
	return append(traits, 0)
}

// alignment is the weighted mean, over the wanted terms, of the best cosine with one of the answer's.
func (g *Grader) alignment(wanted, answer termSet) float64 {
	vectors := make([]lsa.Vector, len(answer))
	for i := range answer {
		vectors[i] = g.space.Fold(answer[i : i+1])
	}
	found, total := 0.0, leastWeight
	for i, term := range wanted {
		weight, _ := g.space.Weight(term)
		best := count(answer.has(term))
		if best == 0 && len(answer) > 0 {
			best = max(bestCosine(g.space.Fold(wanted[i:i+1]), vectors), 0)
		}
		found, total = found+best*float64(weight), total+float64(weight)
	}
	return found / total
}

func count(is bool) float64 {
	if is {
		return 1
	}
	return 0
}
