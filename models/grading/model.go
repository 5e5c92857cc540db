package grading

import (
	"bytes"
	"encoding/gob"

	"tracebook/internal/numeric/kernel"
)

// Model is what a dataset's ratings teach. It serves that dataset alone: a question's kernel is as large as
// its answers, so Predict makes it again from them. It holds words of the answers.
type Model struct {
	Pooled    pooledModel
	Questions map[string]*questionModel // by id, those with ratings and an answer to grade
}

type questionModel struct {
	Peers      *peers
	Scaler     scaler
	Landmarks  kernel.Matrix // their features, scaled
	Binarizer  *binarizer    // of the candidates for discriminative terms, or nil
	Regression regression
	HeldOut    [folds][]estimate // of each fold with an answer to grade, from the other folds' ratings alone
}

// Encode writes the model for this build of the program alone.
func (m *Model) Encode() []byte {
	var content bytes.Buffer
	_ = gob.NewEncoder(&content).Encode(m) // these types cannot fail
	return content.Bytes()
}

// Decode reads what Encode wrote.
func Decode(content []byte) (m *Model, err error) {
	err = gob.NewDecoder(bytes.NewReader(content)).Decode(&m)
	return m, err
}
