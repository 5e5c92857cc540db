package tracing

import (
	"bytes"
	"encoding/gob"
	"fmt"

	"tracebook/internal/nn"
)

// Model is a knowledge tracer over one catalog.
type Model struct {
	Name    string // in the settings
	Catalog *Catalog
	Weights *nn.Weights
	Recipe  Recipe
	// Embeddings, in the paper's model and its variants, has a row for each concept.
	Embeddings *nn.Param
	// Cost is the relative time of a pass over a window, for sharing work evenly.
	Cost func(*Window) float64
	// PassOver adds the model's own buffers to a worker's.
	PassOver func(Packed) Pass
}

// NewPass returns the memory for one worker.
func (m Model) NewPass(worker int) Pass {
	return m.PassOver(Packed{Catalog: m.Catalog, Worker: worker})
}

// CostBySteps is the Cost of a model whose steps all take the same time.
func CostBySteps(w *Window) float64 { return float64(len(w.Steps)) }

// Recipe is how a model is trained.
type Recipe struct {
	BatchSteps   int
	LearningRate float64
	WeightDecay  float64
	// MuonPace, if not 0, has Muon step the layers' matrices, at this multiple of the rate.
	MuonPace float64
	// Slowing is the share of the rate that is lost after each round.
	Slowing float64
	// Training ends after Patience rounds that do not take the share LeastGain off the log loss. 0 leaves either as usual.
	LeastGain float64
	Patience  int
	// AverageEpochs, if not 0, makes the model a running average of the weights over about so many
	// epochs or, where the log is streamed, so many slices of it.
	AverageEpochs float64
	NeedsCounts   bool // whether windows must carry Counts
}

// Pass runs a model over a few windows at a time. Its results last until its next call.
type Pass interface {
	// Forward returns the logit of a right answer for every step of the windows, end to end,
	// each from the steps before it alone. A seed other than 0 is for training: it turns dropout on.
	//
	// Scoring gives all of a student's windows to one pass, in order, though not always in one
	// call, so a recurrent model can carry its state from one to the next.
	Forward(windows []*Window, seed uint32) []float32
	// Backward adds to the worker's gradients, given those of the last logits.
	Backward(dLogits []float32)
	// KnowledgeState returns, for each step of the last Forward and each of its concepts in turn, the logit
	// of a right answer on that concept alone, just after the step.
	KnowledgeState() []float32
}

// formatVersion changes when an earlier release would read a stored model wrongly.
const formatVersion = 3

// Stored is a model apart from any catalog.
type Stored struct {
	Version int
	Name    string
	Tensors []nn.Tensor
	Ease    Ease
}

// Encode returns the bytes to store for a trained model.
func Encode(model Model, ease Ease) ([]byte, error) {
	var content bytes.Buffer
	err := gob.NewEncoder(&content).Encode(Stored{formatVersion, model.Name, model.Weights.Export(), ease})
	return content.Bytes(), err
}

// Decode reads what Encode wrote.
func Decode(content []byte) (stored Stored, err error) {
	var header struct{ Version int } // read alone, since another format's fields may not fit Stored
	if err := gob.NewDecoder(bytes.NewReader(content)).Decode(&header); err != nil {
		return stored, err
	}
	if header.Version > formatVersion {
		return stored, fmt.Errorf("the tracing model has format %d and this tracebook reads up to %d; upgrade tracebook",
			header.Version, formatVersion)
	}
	err = gob.NewDecoder(bytes.NewReader(content)).Decode(&stored)
	return stored, err
}
