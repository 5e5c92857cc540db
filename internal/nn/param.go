// Package nn has the layers that the tracing models are made of, and their optimiser.
//
// A layer holds weights, which all workers share. Activations belong to the caller, and each
// worker adds gradients to a private copy, so a pass needs no lock.
package nn

import (
	"math"
	"math/rand/v2"

	"tracebook/internal/numeric/kernel"
)

// Matrix is the kernels' row-major view.
type Matrix = kernel.Matrix

// Param is a matrix of weights.
type Param struct {
	Name  string
	Value Matrix
	// Keys names the rows of a lookup table; it is nil for any other matrix. Only the rows that
	// a batch touches are updated, and a stored table follows its keys to a new vocabulary.
	Keys []string
	// NewRowsAverage starts an unknown key at the mean of the known rows, and not at zero.
	NewRowsAverage bool
	// Pace scales the learning rate.
	Pace float32

	grads     []Matrix // by worker
	touched   [][]bool // by worker and row, in a lookup table
	isTrained []bool   // by row, in a lookup table
}

// Grad is the worker's gradient of a matrix that is not a lookup table.
func (p *Param) Grad(worker int) Matrix { return p.grads[worker] }

// GradRow is the worker's gradient of one row of a lookup table.
func (p *Param) GradRow(worker int, row int32) []float32 {
	p.touched[worker][row] = true
	return p.grads[worker].Row(int(row))
}

// takeGradient moves some rows of every worker's gradient into the first's, and returns those.
func (p *Param) takeGradient(from, to int) Matrix {
	sum := p.grads[0].Slice(from, to)
	for _, other := range p.grads[1:] {
		Add(sum, other.Slice(from, to))
		other.Slice(from, to).Clear()
	}
	return sum
}

// Weights are all of a model's parameters.
type Weights struct {
	Params []*Param
	random *rand.Rand
	derive []func() // each remakes something that a layer computes from its weights alone
}

// NewWeights returns an empty set, whose layers draw their first values from the seed.
func NewWeights(seed uint64) *Weights {
	return &Weights{random: rand.New(rand.NewPCG(seed, 0))}
}

// New adds a matrix drawn evenly from ±bound.
func (w *Weights) New(name string, rows, cols int, bound float64) *Param {
	p := &Param{Name: name, Pace: 1, Value: kernel.NewMatrix(rows, cols)}
	for i := range rows {
		for j := range cols {
			p.Value.Row(i)[j] = float32(bound * (2*w.random.Float64() - 1))
		}
	}
	w.Params = append(w.Params, p)
	return p
}

// NewTable adds a lookup table with a row for each key.
func (w *Weights) NewTable(name string, keys []string, cols int, bound float64) *Param {
	p := w.New(name, len(keys), cols, bound)
	p.Keys, p.isTrained = append([]string{}, keys...), make([]bool, len(keys))
	return p
}

// FanIn is the usual first bound for the weights of a unit with so many inputs.
func FanIn(inputs int) float64 { return 1 / math.Sqrt(float64(inputs)) }

// KeepGradients gives each worker a zero gradient of every parameter.
func (w *Weights) KeepGradients(workers int) {
	for _, p := range w.Params {
		p.grads, p.touched = nil, nil
		for range workers {
			p.grads = append(p.grads, kernel.NewMatrix(p.Value.Rows, p.Value.Cols))
			p.touched = append(p.touched, make([]bool, len(p.Keys)))
		}
	}
}

// Refresh must follow any change to the values, before the next pass.
func (w *Weights) Refresh() {
	for _, derive := range w.derive {
		derive()
	}
}

// Values returns a copy of every parameter's values.
func (w *Weights) Values() []Matrix {
	values := w.zeros()
	w.CopyTo(values)
	return values
}

// zeros returns a matrix of each parameter's shape.
func (w *Weights) zeros() (all []Matrix) {
	for _, p := range w.Params {
		all = append(all, kernel.NewMatrix(p.Value.Rows, p.Value.Cols))
	}
	return all
}

// CopyTo overwrites an earlier result of Values.
func (w *Weights) CopyTo(values []Matrix) {
	for i, p := range w.Params {
		copy(values[i].Data, p.Value.Data)
	}
}

// Set gives the parameters the values of an earlier copy.
func (w *Weights) Set(values []Matrix) {
	for i, p := range w.Params {
		copy(p.Value.Data, values[i].Data)
	}
	w.Refresh()
}

// Count is the number of weights.
func (w *Weights) Count() (count int) {
	for _, p := range w.Params {
		count += p.Value.Rows * p.Value.Cols
	}
	return count
}

// Mean sets dst to the mean of some rows of a lookup table.
func (p *Param) Mean(dst []float32, rows []int32) {
	if len(rows) == 1 {
		copy(dst, p.Value.Row(int(rows[0])))
		return
	}
	clear(dst)
	for _, row := range rows {
		kernel.Axpy(dst, 1/float32(len(rows)), p.Value.Row(int(row)))
	}
}

// MeanBackward spreads the gradient of a mean over its rows.
func (p *Param) MeanBackward(worker int, gradient []float32, rows []int32) {
	for _, row := range rows {
		kernel.Axpy(p.GradRow(worker, row), 1/float32(len(rows)), gradient)
	}
}
