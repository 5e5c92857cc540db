// Package lsa is the semantic space of latent semantic analysis: a vector for each term, and
// from those a vector for any text.
package lsa

import (
	"context"
	"math"
	"slices"

	"tracebook/internal/numeric/kernel"
	"tracebook/internal/numeric/parallel"
	"tracebook/internal/numeric/svd"
	"tracebook/internal/text"
)

// Corpus is what a space is built from.
type Corpus struct {
	Language string // that the terms were stemmed in
	Terms    []string
	Weights  []float32  // each term's entropy weight
	Matrix   svd.Sparse // texts × terms: log(1 + count) · weight
}

// Space is safe to read from several goroutines.
type Space struct {
	Language string
	terms    text.Vocabulary
	weights  []float32
	vectors  kernel.Matrix // terms × dimensions, the strongest dimension first
}

// Build returns a space of at most the given dimensions, and the share of the matrix's sum of
// squares that it captures, which is NaN for an empty matrix.
func Build(ctx context.Context, pool *parallel.Pool, corpus Corpus, dimensions int) (*Space, float64, error) {
	values, vectors, err := svd.Truncated(ctx, pool, corpus.Matrix, dimensions)
	if err != nil {
		return nil, 0, err
	}
	var captured float64
	for _, value := range values {
		captured += float64(value) * float64(value)
	}
	captured = min(captured/corpus.Matrix.SquaredNorm(), 1)
	return newSpace(corpus.Language, corpus.Terms, corpus.Weights, vectors), captured, nil
}

func newSpace(language string, terms []string, weights []float32, vectors kernel.Matrix) *Space {
	s := &Space{Language: language, weights: weights, vectors: vectors}
	for _, term := range terms {
		s.terms.Add(term)
	}
	return s
}

// Dimensions is the length of the space's vectors.
func (s *Space) Dimensions() int { return s.vectors.Cols }

// Leading is the space of at most the given number of strongest dimensions. It shares s's memory.
func (s *Space) Leading(dimensions int) *Space {
	leading := *s
	leading.vectors = s.vectors.Columns(0, min(dimensions, s.Dimensions()))
	return &leading
}

// Weight is a term's entropy weight. A word that the space lacks weighs 1, as any word found
// in one text would.
func (s *Space) Weight(term string) float64 {
	if number, known := s.terms.Find(term); known {
		return float64(s.weights[number])
	}
	return 1
}

// Has reports whether a stem is one of the space's terms.
func (s *Space) Has(term string) bool {
	_, known := s.terms.Find(term)
	return known
}

// Vector is a text's direction in the space: of unit length, or nil if it has none.
type Vector []float32

// noise is the squared length of rounding error, which is all that a term outside every dimension has.
const noise = 1e-10

// Term is one term's own vector, in the space's memory. The zero value has no direction.
type Term struct {
	row   []float32
	scale float32
}

// Term is cheaper than a Fold of the term alone, and has the same direction.
func (s *Space) Term(term string) Term {
	number, known := s.terms.Find(term)
	if !known || s.Dimensions() == 0 || s.weights[number] == 0 {
		return Term{}
	}
	row := s.vectors.Row(int(number))
	if squared := kernel.Dot(row, row); squared > noise {
		return Term{row, float32(1 / math.Sqrt(float64(squared)))}
	}
	return Term{}
}

// Cosine is 0 where either term has no direction.
func (t Term) Cosine(other Term) float64 {
	if t.row == nil || other.row == nil {
		return 0
	}
	return float64(kernel.Dot(t.row, other.row) * t.scale * other.scale)
}

// Fold returns the normalised sum of the terms' vectors, weighted as in the corpus.
func (s *Space) Fold(terms []string) Vector {
	numbers := make([]int32, 0, len(terms))
	for _, term := range terms {
		if number, known := s.terms.Find(term); known {
			numbers = append(numbers, number)
		}
	}
	if len(numbers) == 0 || s.Dimensions() == 0 {
		return nil
	}
	slices.Sort(numbers)
	weights := make([]float32, 0, len(numbers))
	for i, count := 0, 1; i < len(numbers); i, count = i+1, count+1 {
		if i+1 == len(numbers) || numbers[i+1] != numbers[i] {
			weights, count = append(weights, damped(count)*s.weights[numbers[i]]), 0
		}
	}
	vector := make(Vector, s.Dimensions())
	kernel.Gather(vector, s.vectors, slices.Compact(numbers), weights)
	squared := kernel.Dot(vector, vector)
	if squared <= noise*kernel.Dot(weights, weights) {
		return nil
	}
	scale := float32(1 / math.Sqrt(float64(squared)))
	for i := range vector {
		vector[i] *= scale
	}
	return vector
}

// damped is log(1 + count).
func damped(count int) float32 {
	if count == 1 { // nearly always
		return math.Ln2
	}
	return float32(math.Log1p(float64(count)))
}

// Cosine is 0 where either text has no direction.
func (v Vector) Cosine(other Vector) float64 {
	if v == nil || other == nil {
		return 0
	}
	return min(max(float64(kernel.Dot(v, other)), -1), 1)
}

// BestCosine is the highest with any of the others, or NaN if there are none.
func (v Vector) BestCosine(others []Vector) float64 {
	best := math.NaN()
	for i, other := range others {
		if cosine := v.Cosine(other); i == 0 || cosine > best {
			best = cosine
		}
	}
	return best
}
