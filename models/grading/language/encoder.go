// Package language runs two pretrained models of English: a sentence encoder, which finds paraphrases, and an
// entailment model, which tells a claim from its denial.
package language

import (
	"context"
	"math"
	"slices"

	"tracebook/internal/numeric/kernel"
	"tracebook/internal/numeric/parallel"
)

// Encoder is a BERT model of sentence-transformers, with mean pooling. Goroutines may share it.
type Encoder struct {
	*transformer
	start, end []int
}

// LoadEncoder packs the weights for this CPU.
func LoadEncoder(files Files) (*Encoder, error) {
	t, c, err := load(files, "bert", "")
	if err != nil {
		return nil, err
	}
	return &Encoder{t, t.tokens("[CLS]"), t.tokens("[SEP]")}, c.err
}

// Encode gives each text a vector of unit length.
func (e *Encoder) Encode(ctx context.Context, pool *parallel.Pool, texts []string) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	return vectors, e.inBatches(ctx, pool, len(texts), false, func(i int) []int {
		ids := e.tokens(texts[i])
		return slices.Concat(e.start, ids[:min(len(ids), mostTokens-2)], e.end)
	}, func(i int, states kernel.Matrix) {
		sum := make([]float32, states.Cols)
		for row := range states.Rows {
			kernel.Axpy(sum, 1, states.Row(row))
		}
		vectors[i] = make([]float32, len(sum))
		kernel.Axpy(vectors[i], float32(1/math.Sqrt(float64(kernel.Dot(sum, sum)))), sum)
	})
}
