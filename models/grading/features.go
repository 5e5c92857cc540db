package grading

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"gonum.org/v1/gonum/stat"

	"tracebook/internal/numeric/kernel"
	"tracebook/internal/text"
	"tracebook/models/grading/lsa"
)

// formFeatures describe how an answer is written. Each counts distinct things, so that saying
// something again adds nothing.
func (g Grader) formFeatures(e *example) []float64 {
	var letters, long, weights, pauses, stops, capitals float64
	for _, term := range e.terms {
		weights += g.Weight(term)
	}
	words := text.NewSet(strings.Fields(e.text))
	for _, word := range words {
		size := utf8.RuneCountInString(word)
		first, _ := utf8.DecodeRuneInString(word)
		last, _ := utf8.DecodeLastRuneInString(word)
		letters, long, capitals = letters+float64(size), long+indicator(size > 7), capitals+indicator(unicode.IsUpper(first))
		isStop := unicode.Is(unicode.Sentence_Terminal, last)
		stops, pauses = stops+indicator(isStop), pauses+indicator(!isStop && unicode.IsPunct(last))
	}
	terms, length := float64(len(e.terms)), float64(len(e.pairs))
	return []float64{
		math.Log1p(terms), math.Log1p(length), math.Sqrt(length), math.Sqrt(letters), math.Sqrt(weights), math.Sqrt(long),
		math.Sqrt(stops), math.Sqrt(pauses), math.Sqrt(capitals),
		letters / float64(len(words)+1), weights / (terms + 1), e.known, e.centrality,
	}
}

// features describe an answer beside its nearest reference, on scales that mean the same in every question.
// Where there is no reference, they are of its form.
func (g Grader) features(e *example) []float64 {
	q, r := e.question, e.nearest
	if !q.hasReference() {
		return g.formFeatures(e)
	}
	own, v := e.terms.Without(r.demoted), e.evidence()
	similarity, entailed := e.vector.Cosine(r.vector), r.Precision
	if v.Judgement != nil {
		similarity, entailed = float64(v.Similarity), v.entailed()
	}
	pairOverlap := func(pairs, other text.Set[uint64]) float64 {
		return other.Count(pairs) / (leastWeight + float64(len(pairs)))
	}
	return []float64{
		e.baseline().Share, v.contradiction(), r.Conflict, e.mistaken(), similarity, entailed,
		r.cosine, r.gramRecall, r.Recall, r.Precision, r.match() * (1 - r.disorder), g.alignment(r.wanted, own),
		g.overlap(r.terms, e.terms), g.overlap(own, q.referenceTerms),
		pairOverlap(r.pairs, e.pairs), pairOverlap(e.pairs, q.referencePairs),
		g.overlap(q.terms, e.terms), g.overlap(e.terms, q.terms),
		e.support, e.centrality, 0.5 + r.match() - e.meanMatch,
		math.Log1p(float64(len(e.terms))) / 4, math.Log1p(float64(len(r.wanted))) / 4,
		math.Log(float64(len(q.references))) / 2,
	}
}

// weightedMean is of a value for each term, by the terms' entropy weights.
func (g Grader) weightedMean(terms termSet, value func(term string) float64) float64 {
	sum, total := 0.0, leastWeight
	for _, term := range terms {
		weight := g.Weight(term)
		sum, total = sum+value(term)*weight, total+weight
	}
	return sum / total
}

// overlap is the share of the terms' weight that other has too.
func (g Grader) overlap(terms, other termSet) float64 {
	return g.weightedMean(terms, func(term string) float64 { return indicator(other.Has(term)) })
}

// alignment is the mean, over the wanted terms, of the best cosine with one of the answer's.
func (g Grader) alignment(wanted, answer termSet) float64 {
	vectors := make([]lsa.Term, len(answer))
	for i := range answer {
		vectors[i] = g.Term(answer[i])
	}
	return g.weightedMean(wanted, func(term string) (best float64) {
		if answer.Has(term) {
			return 1
		}
		own := g.Term(term)
		for _, vector := range vectors {
			best = max(best, own.Cosine(vector))
		}
		return best
	})
}

func featureColumn(examples []example, j int) []float64 {
	column := make([]float64, len(examples))
	for i := range examples {
		column[i] = examples[i].features[j]
	}
	return column
}

// featureMatrix has a row for each example, of its features passed through scale.
func featureMatrix(examples []example, scale func(j int, feature float64) float64) kernel.Matrix {
	m := kernel.NewMatrix(len(examples), len(examples[0].features))
	for i := range examples {
		for j, feature := range examples[i].features {
			m.Row(i)[j] = float32(scale(j, feature))
		}
	}
	return m
}

// scaler is each feature's mean and standard deviation among a question's peers.
type scaler []struct{ Mean, Deviation float64 }

func newScaler(peers []example) scaler {
	s := make(scaler, len(peers[0].features))
	for j := range s {
		s[j].Mean, s[j].Deviation = stat.PopMeanStdDev(featureColumn(peers, j), nil)
	}
	return s
}

// transform standardizes features to a mean square of about 1 in all, and clips outliers.
func (s scaler) transform(examples []example) kernel.Matrix {
	const farthest, leastDeviation = 4, 0.02
	return featureMatrix(examples, func(j int, feature float64) float64 {
		z := (feature - s[j].Mean) / max(s[j].Deviation, leastDeviation)
		return min(max(z, -farthest), farthest) / math.Sqrt(float64(len(s)))
	})
}

func indicator(is bool) float64 {
	if is {
		return 1
	}
	return 0
}
