package language

import (
	"context"
	"errors"
	"math"
	"slices"

	"tracebook/internal/numeric/kernel"
	"tracebook/internal/numeric/parallel"
)

// Pair asks whether a hypothesis follows from a premise.
type Pair struct{ Premise, Hypothesis string }

// Inference is the probabilities that a premise states a hypothesis, and that it denies it. In the rest, it
// leaves the hypothesis open.
type Inference struct{ Entailment, Contradiction float32 }

// Classifier is a RoBERTa model trained for natural language inference. Goroutines may share it.
type Classifier struct {
	*transformer
	start, end                []int
	dense, output             kernel.Matrix
	denseBias, outputBias     []float32
	entailment, contradiction int // rows of output
}

// LoadClassifier packs the weights for this CPU.
func LoadClassifier(files Files) (*Classifier, error) {
	t, c, err := load(files, "roberta", "roberta.")
	if err != nil {
		return nil, err
	}
	entailment, contradiction := c.Labels["entailment"], c.Labels["contradiction"]
	if len(c.Labels) != 3 || entailment == contradiction {
		return nil, errors.New("its labels are not entailment, contradiction and neutral")
	}
	t.positions = t.positions.Slice(2, t.positions.Rows) // RoBERTa counts on from its padding token
	classifier := &Classifier{
		t, t.tokens("<s>"), t.tokens("</s>"),
		c.matrix("classifier.dense.weight", c.Hidden, c.Hidden), c.matrix("classifier.out_proj.weight", 3, c.Hidden),
		c.vector("classifier.dense.bias", c.Hidden), c.vector("classifier.out_proj.bias", 3),
		entailment, contradiction,
	}
	return classifier, c.err
}

// Infer judges each pair. Of a pair that is too long, the longer text loses its end.
func (c *Classifier) Infer(ctx context.Context, pool *parallel.Pool, pairs []Pair) ([]Inference, error) {
	inferences := make([]Inference, len(pairs))
	return inferences, c.inBatches(ctx, pool, len(pairs), true, func(i int) []int {
		const room = mostTokens - 4
		a, b := c.tokens(pairs[i].Premise), c.tokens(pairs[i].Hypothesis)
		a = a[:min(len(a), max(room-len(b), room/2))]
		return slices.Concat(c.start, a, c.end, c.end, b[:min(len(b), room-len(a))], c.end)
	}, func(i int, first kernel.Matrix) {
		hidden, scores := make([]float32, c.dense.Rows), make([]float32, c.output.Rows)
		for j := range hidden {
			hidden[j] = float32(math.Tanh(float64(kernel.Dot(c.dense.Row(j), first.Row(0)) + c.denseBias[j])))
		}
		for j := range scores {
			scores[j] = kernel.Dot(c.output.Row(j), hidden)
		}
		kernel.Softmax(scores, c.outputBias)
		inferences[i] = Inference{scores[c.entailment], scores[c.contradiction]}
	})
}
