package dkvmn

import (
	"slices"

	"tracebook/internal/nn"
	"tracebook/internal/numeric/kernel"
)

// reading is the paper's read process for some exercises, a row for each, but for the memory itself.
type reading struct {
	inputs, dInputs  nn.Matrix // [r, k]
	reads, exercises nn.Matrix // views of r and k
	attention        nn.Matrix
	summary, dropped nn.Matrix
	dropout          nn.Dropout
	logits           []float32
}

func (r *reading) resize(m *network, rows int) {
	k := m.shape.Width
	r.inputs.Resize(rows, 2*k)
	r.reads, r.exercises = r.inputs.Columns(0, k), r.inputs.Columns(k, 2*k)
	r.attention.Resize(rows, m.shape.Slots)
	r.summary.Resize(rows, k)
	r.dropped.Resize(rows, k)
	r.logits = slices.Grow(r.logits[:0], rows)[:rows]
}

// attend sets w = softmax(k·keys).
func (r *reading) attend(m *network) {
	m.keys.Forward(r.attention, nn.Zero, r.exercises)
	for row := range r.attention.Rows {
		kernel.Softmax(r.attention.Row(row), m.noBias)
	}
}

// attendBackward follows predictBackward, and returns the whole gradient of the exercises.
func (r *reading) attendBackward(m *network, worker int, dAttention nn.Matrix) nn.Matrix {
	for row := range r.attention.Rows {
		kernel.SoftmaxBackward(dAttention.Row(row), r.attention.Row(row))
	}
	dExercises := r.dInputs.Columns(m.shape.Width, 2*m.shape.Width)
	m.keys.Backward(worker, dExercises, dExercises, r.exercises, dAttention)
	return dExercises
}

// predict returns tanh([r, k]·W₁ + b₁)·W₂ + b₂.
func (r *reading) predict(m *network, seed uint32) []float32 {
	m.summary.Forward(r.summary, r.inputs)
	nn.Tanh(r.summary, r.summary)
	r.dropout = nn.Dropout{Share: dropoutShare, Seed: seed}
	r.dropout.Apply(r.dropped, r.summary)
	m.output.Forward(nn.Column(r.logits), r.dropped)
	return r.logits
}

// predictBackward sets dInputs.
func (r *reading) predictBackward(m *network, worker int, dLogits []float32) {
	d := r.dropped
	m.output.Backward(worker, d, nn.Zero, r.dropped, nn.Column(dLogits))
	r.dropout.Apply(d, d)
	nn.TanhSlope(r.summary, r.summary)
	kernel.MulAdd(d, nn.Zero, d, r.summary)
	r.dInputs.Resize(r.inputs.Rows, r.inputs.Cols)
	m.summary.Backward(worker, r.dInputs, nn.Zero, r.inputs, d)
}
