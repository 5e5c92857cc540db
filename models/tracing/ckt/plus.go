package ckt

import (
	"fmt"
	"math"
	"slices"

	"tracebook/internal/nn"
	"tracebook/internal/numeric/kernel"
	"tracebook/models/tracing"
)

// PlusShape is the size of ckt-plus, which always has HRP and CPC.
var PlusShape = Shape{Width: 32, Taps: 4, Blocks: 2}

const plusDropout = 0.1

// plus is CKT given what SQL can count: how easy the item is, and the student's record overall,
// on the concept and on the item. It keeps the paper's HRP, CPC and gated convolutions, and
// reads its state through a head in place of equation 6.
type plus struct {
	shape           Shape
	concepts, items *nn.Param // embeddings
	hrp             interactionWeights
	cpc, firstState *nn.Param
	prior           nn.Linear
	convs           []*nn.Conv
	answer          head
}

// outcomeCount is the number of inputs that describe an answer: its sign, its surprise and its partial credit.
const outcomeCount = 3

// NewPlus returns an untrained model, which is already a fair logistic one.
func NewPlus(shape Shape, catalog *tracing.Catalog, seed uint64) tracing.Model {
	w, k := nn.NewWeights(seed), shape.Width
	m := &plus{shape: shape}
	m.concepts, m.items = w.NewTable("concepts", catalog.Concepts, k, 0.17), w.NewTable("items", catalog.Items, k, 0)
	m.concepts.NewRowsAverage, m.concepts.Pace = true, 2
	m.hrp = newInteractionWeights(w, "hrp", k, k, 1.7*nn.FanIn(k))
	m.cpc = w.NewTable("cpc", catalog.Concepts, 2*k, 0)
	// The concepts add up in CPC·W, so the more there are, the more slowly its rows must move.
	m.cpc.Pace = float32(min(0.6, 6/math.Sqrt(float64(len(catalog.Concepts)))))
	m.prior = w.NewLinear("prior", 3*k+tracing.KnownCount+outcomeCount, 2*k)
	for i := range shape.Blocks {
		m.convs = append(m.convs, w.NewConv(fmt.Sprint("conv", i), k, 2*k, shape.Taps))
	}
	m.firstState = w.New("first state", 1, k, 0)
	m.answer = newHead(w, "answer", k, k+tracing.KnownCount, tracing.KnownCount, k)

	// A small log moves these little, so they must be sensible as they are.
	start := func(input int, weight float32) { m.answer.direct.W.Value.Row(input)[0] = weight }
	start(tracing.StudentSurprise, 1.2)
	start(tracing.ConceptSurprise, 0.8)
	start(tracing.ConceptPartial, 0.4)
	return tracing.Model{
		Catalog: catalog, Weights: w,
		Recipe: tracing.Recipe{
			BatchSteps: 1024, LearningRate: 0.008, WeightDecay: 0.05, MuonPace: 3, Slowing: 0.2,
			LeastGain: 0.002, Patience: 1, AverageEpochs: 0.6, NeedsCounts: true,
		},
		Cost: func(w *tracing.Window) float64 { return float64(3*len(w.Steps) + len(w.Counts)) },
		PassOver: func(p tracing.Packed) tracing.Pass {
			fading := hrp{histories: histories{isFading: true}}
			return &plusPass{plus: m, Packed: p, history: fading, layers: make([]plusLayer, shape.Blocks)}
		},
	}
}

type plusPass struct {
	*plus
	tracing.Packed
	stepItems []int32
	c         nn.Matrix // the concepts' part of each exercise embedding
	history   hrp
	shares    cpc
	in, dIn   nn.Matrix // [e if right, e if wrong, HRP, known, outcome]
	pre       nn.Matrix
	z, dz     nn.Matrix
	dropped   nn.Matrix
	layers    []plusLayer
	scratch   nn.ConvScratch
	answers   headState
	logits    []float32
}

type plusLayer struct {
	conv    nn.ConvState
	dropout nn.Dropout
	pre     nn.Matrix
}

func (p *plusPass) Forward(windows []*tracing.Window, seed uint32) []float32 {
	p.Pack(windows)
	rows, k := len(p.Steps), p.shape.Width
	p.c.Resize(rows, k)
	p.in.Reset(rows, p.prior.W.Value.Rows)
	p.pre.Resize(rows, 2*k)
	p.z.Resize(rows, k)
	p.dropped.Resize(rows, k)
	previous, e, more := p.answer.inputs(&p.answers, rows)

	p.Embed(p.c, p.concepts, p.Steps)
	p.describeSteps(e)
	p.history.forward(&p.Packed, p.concepts, p.hrp, p.in.Columns(2*k, 3*k), p.c)
	p.prior.Forward(p.pre, p.in)
	p.shares.forward(&p.Packed, p.cpc, p.pre)
	nn.GLU(p.z, nn.Zero, p.pre)

	for i, conv := range p.convs {
		layer := &p.layers[i]
		layer.dropout = nn.Dropout{Share: plusDropout, Seed: seed * uint32(2*i+3)}
		layer.pre.Resize(rows, 2*k)
		layer.dropout.Apply(p.dropped, p.z)
		conv.Forward(&layer.conv, &p.scratch, layer.pre, p.dropped, p.Spans)
		nn.GLU(p.z, p.z, layer.pre)
	}

	for t := range rows {
		copy(previous.Row(t), p.Previous(t, p.z, p.firstState.Value))
	}
	more.CopyFrom(p.in.Columns(2*k, 2*k+more.Cols))
	p.logits = slices.Grow(p.logits[:0], rows)[:rows]
	p.answer.forward(&p.answers, p.logits, seed)
	for t := range rows {
		known := p.in.Row(t)[3*k:]
		p.logits[t] += known[tracing.ConceptEase] + known[tracing.ItemEdge]
	}
	return p.logits
}

// describeSteps fills e, and all of the prior layer's input but HRP. An attempt with several
// concepts gets the mean of their counts.
func (p *plusPass) describeSteps(e nn.Matrix) {
	k, t := p.shape.Width, 0
	p.stepItems = p.stepItems[:0]
	for _, window := range p.Windows {
		counts := window.Counts
		for _, step := range window.Steps {
			in, own := p.in.Row(t), counts[:len(p.Concepts(step))]
			copy(e.Row(t), p.c.Row(t))
			if own[0].Item >= 0 {
				kernel.Axpy(e.Row(t), 1, p.items.Value.Row(int(own[0].Item)))
			}
			copy(in[k*outcome(step):], e.Row(t))
			for i := range own {
				kernel.Axpy(in[3*k:], 1/float32(len(own)), own[i].Known[:])
			}
			copy(in[3*k+tracing.KnownCount:], []float32{2*step.Answer() - 1, own[0].Surprise, own[0].Partial})
			p.stepItems, counts, t = append(p.stepItems, own[0].Item), counts[len(own):], t+1
		}
	}
}

func (p *plusPass) Backward(dLogits []float32) {
	rows, k := len(p.Steps), p.shape.Width
	p.dz.Reset(rows, k)
	dPrevious, de, dHRP := p.answer.backward(p.Worker, &p.answers, dLogits)
	for t := range rows {
		kernel.Axpy(p.Previous(t, p.dz, p.firstState.Grad(p.Worker)), 1, dPrevious.Row(t))
	}

	for i := len(p.convs) - 1; i >= 0; i-- {
		layer, dDropped := &p.layers[i], &p.dropped
		nn.GLUBackward(layer.pre, p.dz)
		dDropped.Reset(rows, k)
		p.convs[i].Backward(p.Worker, &layer.conv, &p.scratch, *dDropped, layer.pre)
		layer.dropout.Apply(*dDropped, *dDropped)
		nn.Add(p.dz, *dDropped)
	}

	nn.GLUBackward(p.pre, p.dz)
	p.shares.backward(&p.Packed, p.cpc, p.pre)
	p.dIn.Resize(rows, 3*k)
	p.prior.Backward(p.Worker, p.dIn, nn.Zero, p.in, p.pre)
	for t, step := range p.Steps {
		kernel.Axpy(de.Row(t), 1, p.dIn.Row(t)[k*outcome(step):][:k])
		if item := p.stepItems[t]; item >= 0 {
			kernel.Axpy(p.items.GradRow(p.Worker, item), 1, de.Row(t))
		}
	}
	nn.Add(dHRP, p.dIn.Columns(2*k, 3*k))
	p.history.backward(&p.Packed, p.concepts, p.hrp, de, dHRP)
	p.EmbedBackward(de, p.concepts, p.Steps)
}

// KnowledgeState asks the head about each concept, with nothing known of an item.
func (p *plusPass) KnowledgeState() []float32 {
	var state headState
	k, probes := p.shape.Width, p.Probes()
	z, e, more := p.answer.inputs(&state, len(probes))
	for i, probe := range probes {
		copy(z.Row(i), p.z.Row(probe.Row))
		copy(e.Row(i), p.concepts.Value.Row(int(probe.Concept)))
		copy(more.Row(i), p.in.Row(probe.Row)[2*k:])
		clear(more.Row(i)[k:][:tracing.AboutItem])
	}
	logits := make([]float32, len(probes))
	p.answer.forward(&state, logits, 0)
	for i := range logits {
		logits[i] += more.Row(i)[k+tracing.ConceptEase]
	}
	return logits
}
