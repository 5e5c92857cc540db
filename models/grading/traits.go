package grading

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"gonum.org/v1/gonum/stat"

	"tracebook/models/grading/lsa"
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
	terms, length := float64(len(r.terms)), float64(len(r.pairs))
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
	traits := []float64{
		r.fromScript().share, r.cosine, r.recall, r.support, r.centrality, r.vector.Cosine(ref.whole),
		ref.terms.shareIn(r.terms, g.space), wanted.shareIn(news, g.space), news.shareIn(r.question.anyTerm, g.space),
		ref.pairs.shareIn(r.pairs), r.pairs.shareIn(r.question.anyPair), g.alignment(wanted, news),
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
	vectors := make([]lsa.Term, len(answer))
	for i := range answer {
		vectors[i] = g.space.Term(answer[i])
	}
	found, total := 0.0, leastWeight
	for _, term := range wanted {
		weight, _ := g.space.Weight(term)
		best := count(answer.has(term))
		if best == 0 {
			own := g.space.Term(term)
			for _, vector := range vectors {
				best = max(best, own.Cosine(vector))
			}
		}
		found, total = found+best*float64(weight), total+float64(weight)
	}
	return found / total
}

// scale is each trait's mean and spread among a question's answers.
type scale []struct{ mean, spread float64 }

func newScale(peers []reading) scale {
	s, column := make(scale, len(peers[0].traits)), make([]float64, len(peers))
	for j := range s {
		for i := range peers {
			column[i] = peers[i].traits[j]
		}
		s[j].mean, s[j].spread = stat.PopMeanStdDev(column, nil)
	}
	return s
}

// apply gives traits equal spread, and a mean square of about 1 in all. Outliers are drawn in.
func (s scale) apply(traits []float64) []float32 {
	const farthest, leastSpread = 4, 0.02
	scaled := make([]float32, len(s))
	for j, trait := range s {
		scaled[j] = float32(min(max((traits[j]-trait.mean)/max(trait.spread, leastSpread), -farthest), farthest) / math.Sqrt(float64(len(s))))
	}
	return scaled
}

func count(is bool) float64 {
	if is {
		return 1
	}
	return 0
}
