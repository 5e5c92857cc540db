// Package dkvmn is the Dynamic Key-Value Memory Network (Zhang et al., WWW 2017). An exercise
// attends to fixed keys; by that attention it reads the student's value memory to predict the
// answer, and the answer then erases from the memory and adds to it. An attempt with several
// concepts takes the mean of their embeddings.
package dkvmn

import (
	"tracebook/internal/nn"
	"tracebook/internal/numeric/kernel"
	"tracebook/models/tracing"
	"tracebook/models/tracing/recurrent"
)

// Shape is the number of memory slots, and the width of keys, values and the summary alike.
type Shape struct{ Slots, Width int }

// Usual is the shape of the nightly model.
var Usual = Shape{Slots: 20, Width: 64}

const dropoutShare = 0.2

// network is DKVMN.
type network struct {
	shape           Shape
	exercises       *nn.Param
	interactions    recurrent.Interactions
	keys            *nn.Projection
	firstMemory     *nn.Param
	write           nn.Linear // to the erase and add vectors, side by side
	summary, output nn.Linear
	noBias          []float32
}

// New returns an untrained model.
func New(shape Shape, catalog *tracing.Catalog, seed uint64) tracing.Model {
	w, k := nn.NewWeights(seed), shape.Width
	m := &network{
		shape: shape, noBias: make([]float32, shape.Slots),
		exercises:    recurrent.NewConceptTable(w, "exercises", catalog, k, 0.5, 3),
		interactions: recurrent.NewInteractions(w, catalog, k, 0.5, 3),
		keys:         w.NewProjection("keys", k, shape.Slots, 2*nn.FanIn(k)),
		firstMemory:  w.New("first memory", shape.Slots, k, nn.FanIn(k)),
		write:        w.NewLinear("write", k, 2*k),
		summary:      w.NewLinear("summary", 2*k, k),
		output:       w.NewLinear("output", k, 1),
	}
	memory := func() nn.Matrix { return kernel.NewMatrix(shape.Slots, k) }
	return tracing.Model{
		Catalog: catalog, Weights: w, Cost: tracing.CostBySteps,
		Recipe: tracing.Recipe{BatchSteps: 1024, LearningRate: 0.004, WeightDecay: 0.02, AverageEpochs: 1},
		PassOver: func(p tracing.Packed) tracing.Pass {
			chain := recurrent.Chain{Packed: p}
			return &pass{network: m, Chain: chain, carried: memory(), dMemory: memory(), scratch: memory()}
		},
	}
}

// pass holds one worker's activations: a row for each step.
type pass struct {
	*network
	recurrent.Chain
	steps, probes                       reading // of the steps' exercises, and of single concepts
	values, writes                      nn.Matrix
	dAttention, dWrites                 nn.Matrix
	memories, carried, dMemory, scratch nn.Matrix // memories has the slots after each step
}

func (p *pass) after(row int) nn.Matrix {
	return p.memories.Slice(row*p.shape.Slots, (row+1)*p.shape.Slots)
}

func (p *pass) before(row int) nn.Matrix {
	switch source := p.Sources[row]; source {
	case recurrent.Fresh, recurrent.Skipped:
		return p.firstMemory.Value
	case recurrent.Carried:
		return p.carried
	default:
		return p.after(source)
	}
}

func (p *pass) access(row int, attention, writes nn.Matrix) access {
	k := p.shape.Width
	return access{attention.Row(row), p.steps.reads.Row(row), writes.Row(row)[:k], writes.Row(row)[k:]}
}

func (p *pass) Forward(windows []*tracing.Window, seed uint32) []float32 {
	if len(p.Steps) > 0 {
		p.carried.CopyFrom(p.after(len(p.Steps) - 1))
	}
	p.Link(windows, seed)
	rows, k := len(p.Steps), p.shape.Width
	p.steps.resize(p.network, rows)
	p.Embed(p.steps.exercises, p.exercises, p.Steps)
	p.steps.attend(p.network)

	p.values.Resize(rows, k)
	p.writes.Resize(rows, 2*k)
	for row, step := range p.Steps {
		p.interactions.Of(step).Mean(p.values.Row(row), p.Concepts(step))
	}
	p.write.Forward(p.writes, p.values)
	erase, add := p.writes.Columns(0, k), p.writes.Columns(k, 2*k)
	kernel.Sigmoid(erase, erase)
	kernel.Blend(erase, -1, erase, 0, erase)
	nn.Tanh(add, add)

	p.memories.Resize(rows*p.shape.Slots, k)
	for row := range rows {
		a := p.access(row, p.steps.attention, p.writes)
		a.forward(p.after(row), p.before(row))
	}
	return p.steps.predict(p.network, seed)
}

func (p *pass) Backward(dLogits []float32) {
	rows, k := len(p.Steps), p.shape.Width
	p.steps.predictBackward(p.network, p.Worker, dLogits)

	p.dAttention.Resize(rows, p.shape.Slots)
	p.dWrites.Resize(rows, 2*k)
	for row := rows - 1; row >= 0; row-- {
		a, d := p.access(row, p.steps.attention, p.writes), p.access(row, p.dAttention, p.dWrites)
		d.read = p.steps.dInputs.Row(row)[:k]
		a.backward(&d, p.dMemory, p.before(row), p.scratch)
		if p.Sources[row] < 0 {
			nn.Add(p.firstMemory.Grad(p.Worker), p.dMemory)
			p.dMemory.Clear()
		}
	}

	// The slope of y = −σ(x) is y + y².
	erase, add := p.writes.Columns(0, k), p.writes.Columns(k, 2*k)
	kernel.MulAdd(erase, erase, erase, erase)
	nn.TanhSlope(add, add)
	kernel.MulAdd(p.dWrites, nn.Zero, p.dWrites, p.writes)
	p.write.Backward(p.Worker, p.values, nn.Zero, p.values, p.dWrites)
	for row, step := range p.Steps {
		p.interactions.Of(step).MeanBackward(p.Worker, p.values.Row(row), p.Concepts(step))
	}
	p.EmbedBackward(p.steps.attendBackward(p.network, p.Worker, p.dAttention), p.exercises, p.Steps)
}

// KnowledgeState predicts an exercise of the concept alone, from the memory after the step.
func (p *pass) KnowledgeState() []float32 {
	probes := p.Probes()
	p.probes.resize(p.network, len(probes))
	for i, probe := range probes {
		copy(p.probes.exercises.Row(i), p.exercises.Value.Row(int(probe.Concept)))
	}
	p.probes.attend(p.network)
	for i, probe := range probes {
		recall(p.probes.reads.Row(i), p.probes.attention.Row(i), p.after(probe.Row))
	}
	return p.probes.predict(p.network, 0)
}
