package language

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"tracebook/internal/numeric/parallel"
)

// Model is both models. It loads each when it first has work for it.
type Model struct {
	pool       *parallel.Pool
	encoder    func() (*Encoder, error)
	classifier func() (*Classifier, error)
}

// New takes the contents of the files in two folders, by paths such as encoder/config.json and entailment/config.json.
// With a pool the model serves one goroutine. With nil, goroutines may share it, and each call uses one core.
func New(contents map[string][]byte, pool *parallel.Pool) *Model {
	files := func(folder string) Files {
		return Files{
			contents[folder+"/config.json"], contents[folder+"/tokenizer.json"], contents[folder+"/model.safetensors"],
		}
	}
	return &Model{
		pool,
		sync.OnceValues(func() (*Encoder, error) { return LoadEncoder(files("encoder")) }),
		sync.OnceValues(func() (*Classifier, error) { return LoadClassifier(files("entailment")) }),
	}
}

func (m *Model) workers() *parallel.Pool {
	if m.pool == nil {
		return parallel.NewPool(1) // which starts no goroutine, and so needs no Close
	}
	return m.pool
}

// Load loads both models now.
func (m *Model) Load() error {
	_, ofEncoder := m.encoder()
	_, ofClassifier := m.classifier()
	return errors.Join(ofEncoder, ofClassifier)
}

// Encode gives each text a vector of unit length.
func (m *Model) Encode(ctx context.Context, texts []string) ([][]float32, error) {
	if len(texts) == 0 {
		return nil, nil
	}
	encoder, err := m.encoder()
	if err != nil {
		return nil, fmt.Errorf("loading the sentence encoder: %w", err)
	}
	return encoder.Encode(ctx, m.workers(), texts)
}

// Infer judges each pair.
func (m *Model) Infer(ctx context.Context, pairs []Pair) ([]Inference, error) {
	if len(pairs) == 0 {
		return nil, nil
	}
	classifier, err := m.classifier()
	if err != nil {
		return nil, fmt.Errorf("loading the entailment model: %w", err)
	}
	return classifier.Infer(ctx, m.workers(), pairs)
}
