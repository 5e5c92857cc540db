// Package ckt is Convolutional Knowledge Tracing (Shen et al., SIGIR 2020). Equation numbers
// are the paper's.
package ckt

import (
	"fmt"

	"tracebook/internal/nn"
	"tracebook/internal/numeric/kernel"
	"tracebook/models/tracing"
)

// Shape is the size of the model, and which sources of prior knowledge it has.
type Shape struct {
	Width, Taps, Blocks int // K, d and L
	HRP, CPC            bool
}

// Paper is the model of the authors' release.
var Paper = Shape{Width: 100, Taps: 6, Blocks: 3, HRP: true, CPC: true}

const dropoutShare = 0.2

// network is the paper's CKT. The matrix of equation 5 is kept as its three bands of rows: those
// that multiply x, HRP and CPC.
type network struct {
	shape      Shape
	embedding  *nn.Param
	x, hrp     interactionWeights
	cpc, bias  *nn.Param
	blocks     []block
	firstState *nn.Param
}

// New returns an untrained model.
func New(shape Shape, catalog *tracing.Catalog, seed uint64) tracing.Model {
	w, k := nn.NewWeights(seed), shape.Width
	m := &network{shape: shape}
	m.embedding = w.NewTable("embedding", catalog.Concepts, k, 1.5*nn.FanIn(k))
	m.embedding.NewRowsAverage = true

	bound := nn.FanIn(5 * k)
	m.x, m.bias = newInteractionWeights(w, "x", k, 2*k, bound), w.New("bias", 1, 2*k, bound)
	if shape.HRP {
		m.hrp = newInteractionWeights(w, "hrp", k, 2*k, bound)
	}
	if shape.CPC {
		m.cpc = w.NewTable("cpc", catalog.Concepts, 2*k, 0)
	}
	for i := range shape.Blocks {
		m.blocks = append(m.blocks, block{
			conv: w.NewConv(fmt.Sprint("conv", i), k, k, shape.Taps),
			gate: w.NewLinear(fmt.Sprint("gate", i), k, 2*k),
		})
	}
	m.firstState = w.New("first state", 1, k, 0)
	return tracing.Model{
		Catalog: catalog, Weights: w, Embeddings: m.embedding, Recipe: tracing.Recipe{BatchSteps: 2048, LearningRate: 0.002},
		// A step costs as much as attending to about 800 interactions.
		Cost: func(w *tracing.Window) float64 { return float64(len(w.Steps)) * (800 + float64(len(w.Opening))) },
		PassOver: func(p tracing.Packed) tracing.Pass {
			return &pass{network: m, Packed: p, states: make([]blockState, shape.Blocks)}
		},
	}
}

// pass holds one worker's activations: a row for each step.
type pass struct {
	*network
	tracing.Packed
	e, de   nn.Matrix // exercise embeddings
	inputs  interactionTable
	history hrp
	shares  cpc
	prior   nn.Matrix // H·[W1, W2] + [b1, b2]
	z, dz   nn.Matrix // knowledge states
	states  []blockState
	scratch nn.ConvScratch

	logits []float32
}

func (p *pass) Forward(windows []*tracing.Window, seed uint32) []float32 {
	p.Pack(windows)
	rows, k := len(p.Steps), p.shape.Width
	p.e.Resize(rows, k)
	p.prior.Resize(rows, 2*k)
	p.z.Resize(rows, k)

	// Equation 1: embed the exercises and the interactions.
	p.Embed(p.e, p.embedding, p.Steps)
	p.inputs.forward(&p.Packed, p.embedding, p.x, p.bias, p.prior)

	// Equations 2 to 5: individualized prior knowledge.
	if p.shape.HRP {
		p.history.forward(&p.Packed, p.embedding, p.hrp, p.prior, p.e)
	}
	if p.shape.CPC {
		p.shares.forward(&p.Packed, p.cpc, p.prior)
	}
	nn.GLU(p.z, nn.Zero, p.prior)

	// Section 3.2.3: individualized learning rate.
	for i, block := range p.blocks {
		block.forward(&p.states[i], &p.scratch, p.z, p.Spans, seed*uint32(2*i+1))
	}

	// Equation 6: the state before a step predicts it.
	p.logits = p.logits[:0]
	for t := range rows {
		p.logits = append(p.logits, kernel.Dot(p.Previous(t, p.z, p.firstState.Value), p.e.Row(t)))
	}
	return p.logits
}

func (p *pass) Backward(dLogits []float32) {
	p.de.Reset(p.e.Rows, p.e.Cols)
	p.dz.Reset(p.z.Rows, p.z.Cols)
	for t, d := range dLogits {
		kernel.Axpy(p.de.Row(t), d, p.Previous(t, p.z, p.firstState.Value))
		kernel.Axpy(p.Previous(t, p.dz, p.firstState.Grad(p.Worker)), d, p.e.Row(t))
	}

	for i := len(p.blocks) - 1; i >= 0; i-- {
		p.blocks[i].backward(p.Worker, &p.states[i], &p.scratch, p.dz)
	}

	nn.GLUBackward(p.prior, p.dz)
	dPrior := p.prior
	if p.shape.CPC {
		p.shares.backward(&p.Packed, p.cpc, dPrior)
	}
	if p.shape.HRP {
		p.history.backward(&p.Packed, p.embedding, p.hrp, p.de, dPrior)
	}
	p.inputs.backward(&p.Packed, p.embedding, p.x, p.bias, dPrior)
	p.EmbedBackward(p.de, p.embedding, p.Steps)
}

// KnowledgeState reads equation 6 with a concept in place of the next exercise.
func (p *pass) KnowledgeState() (logits []float32) {
	for _, probe := range p.Probes() {
		logits = append(logits, kernel.Dot(p.z.Row(probe.Row), p.embedding.Value.Row(int(probe.Concept))))
	}
	return logits
}

// block is one convolutional layer: z ← z + GLU(dropout(conv(z))·W + b).
type block struct {
	conv *nn.Conv
	gate nn.Linear
}

type blockState struct {
	conv        nn.ConvState
	dropout     nn.Dropout
	hidden, pre nn.Matrix
}

func (b block) forward(s *blockState, scratch *nn.ConvScratch, z nn.Matrix, windows []nn.Span, seed uint32) {
	s.hidden.Resize(z.Rows, z.Cols)
	s.pre.Resize(z.Rows, 2*z.Cols)
	s.dropout = nn.Dropout{Share: dropoutShare, Seed: seed}
	b.conv.Forward(&s.conv, scratch, s.hidden, z, windows)
	s.dropout.Apply(s.hidden, s.hidden)
	b.gate.Forward(s.pre, s.hidden)
	nn.GLU(z, z, s.pre)
}

// backward turns dz from the gradient of the block's output into that of its input.
func (b block) backward(worker int, s *blockState, scratch *nn.ConvScratch, dz nn.Matrix) {
	dPre, dHidden := s.pre, s.hidden // each activation is overwritten by its gradient
	nn.GLUBackward(dPre, dz)
	b.gate.Backward(worker, dHidden, nn.Zero, s.hidden, dPre)
	s.dropout.Apply(dHidden, dHidden)
	b.conv.Backward(worker, &s.conv, scratch, dz, dHidden)
}
