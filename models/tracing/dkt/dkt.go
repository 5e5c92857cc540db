// Package dkt is Deep Knowledge Tracing (Piech et al., NIPS 2015): an LSTM reads each attempt as
// a one-hot of concept and answer, and a linear layer on its state predicts every concept. An
// attempt with several concepts takes the mean of their inputs, and of their logits.
package dkt

import (
	"slices"

	"tracebook/internal/nn"
	"tracebook/internal/numeric/kernel"
	"tracebook/models/tracing"
	"tracebook/models/tracing/recurrent"
)

// Width is the usual number of cells.
const Width = 96

const dropoutShare = 0.3

// network is DKT. A one-hot times a matrix is one of its rows, so the input weights are a table.
type network struct {
	width        int
	inputs       recurrent.Interactions
	lstm         nn.LSTM
	output, bias *nn.Param
}

// New returns an untrained model of width cells.
func New(width int, catalog *tracing.Catalog, seed uint64) tracing.Model {
	w := nn.NewWeights(seed)
	m := &network{
		width:  width,
		inputs: recurrent.NewInteractions(w, catalog, 4*width, 0.5, 4),
		lstm:   w.NewLSTM("lstm", width),
		output: recurrent.NewConceptTable(w, "output", catalog, width, nn.FanIn(width), 1),
		bias:   recurrent.NewConceptTable(w, "bias", catalog, 1, 0, 2),
	}
	return tracing.Model{
		Catalog: catalog, Weights: w, Cost: tracing.CostBySteps,
		Recipe: tracing.Recipe{BatchSteps: 4096, LearningRate: 0.005, WeightDecay: 0.05, AverageEpochs: 1},
		PassOver: func(p tracing.Packed) tracing.Pass {
			return &pass{network: m, Chain: recurrent.Chain{Packed: p}, carried: make([]float32, 2*width)}
		},
	}
}

// pass holds one worker's activations: a row for each slot of the schedule.
type pass struct {
	*network
	recurrent.Chain
	schedule
	state   nn.LSTMState
	carried []float32
	dropout nn.Dropout
	h, dh   nn.Matrix // the state before the step, after dropout
	logits  []float32
}

func (p *pass) Forward(windows []*tracing.Window, seed uint32) []float32 {
	p.Link(windows, seed)
	p.arrange(p.Sources)
	p.lstm.Prepare(&p.state, len(p.sequences), len(p.rows))
	for slot, row := range p.rows {
		step := p.Steps[row]
		p.inputs.Of(step).Mean(p.state.Gates.Row(slot), p.Concepts(step))
	}
	if p.Sources[p.unskipped[0]] == recurrent.Carried {
		copy(p.state.Running.Row(p.first()), p.carried)
	}
	p.lstm.Forward(&p.state, p.times)
	copy(p.carried, p.state.Running.Row(p.last()))

	p.dropout = nn.Dropout{Share: dropoutShare, Seed: seed}
	p.h.Resize(len(p.rows), p.width)
	p.dropout.Apply(p.h, p.state.Before)
	p.logits = slices.Grow(p.logits[:0], len(p.Steps))[:len(p.Steps)]
	clear(p.logits)
	for slot, row := range p.rows {
		concepts := p.Concepts(p.Steps[row])
		for _, concept := range concepts {
			p.logits[row] += p.logit(p.h.Row(slot), concept) / float32(len(concepts))
		}
	}
	return p.logits
}

func (m *network) logit(h []float32, concept int32) float32 {
	return kernel.Dot(h, m.output.Value.Row(int(concept))) + m.bias.Value.Row(int(concept))[0]
}

func (p *pass) Backward(dLogits []float32) {
	p.dh.Reset(p.h.Rows, p.h.Cols)
	for slot, row := range p.rows {
		concepts := p.Concepts(p.Steps[row])
		d := dLogits[row] / float32(len(concepts))
		for _, concept := range concepts {
			kernel.Axpy(p.dh.Row(slot), d, p.output.Value.Row(int(concept)))
			kernel.Axpy(p.output.GradRow(p.Worker, concept), d, p.h.Row(slot))
			p.bias.GradRow(p.Worker, concept)[0] += d
		}
	}
	p.dropout.Apply(p.dh, p.dh)
	p.lstm.Backward(p.Worker, &p.state, p.times, p.dh)
	for slot, row := range p.rows {
		step := p.Steps[row]
		p.inputs.Of(step).MeanBackward(p.Worker, p.state.Gates.Row(slot), p.Concepts(step))
	}
}

// KnowledgeState is the model's own output for the concept.
func (p *pass) KnowledgeState() []float32 {
	return p.CollectState(func(row int, concept int32) float32 { return p.logit(p.state.After.Row(p.slots[row]), concept) })
}
