// Package bkt is Bayesian Knowledge Tracing (Corbett and Anderson, 1994), without forgetting:
// each concept has a prior chance of being known, and chances to learn, guess and slip.
//
// An attempt with several concepts is predicted by the mean of their chances of a right answer,
// and each concept then takes the answer as its own evidence.
package bkt

import (
	"slices"

	"tracebook/internal/nn"
	"tracebook/models/tracing"
	"tracebook/models/tracing/recurrent"
)

// mostReplayed is how many of a concept's attempts before a window are replayed.
const mostReplayed = 12

// network is BKT. A concept's weights are an offset from shared ones, which a new concept takes as they are.
type network struct{ shared, own *nn.Param }

// New returns an untrained model.
func New(catalog *tracing.Catalog) tracing.Model {
	w := nn.NewWeights(0)
	m := &network{w.New("shared", 1, weightCount, 0), w.NewTable("concepts", catalog.Concepts, weightCount, 0)}
	copy(m.shared.Value.Row(0), []float32{prior: 0, learn: -2, guess: -1, gain: 1.5})
	m.shared.Pace = 0.25
	return tracing.Model{
		Catalog: catalog, Weights: w, Cost: tracing.CostBySteps,
		Recipe: tracing.Recipe{BatchSteps: 2048, LearningRate: 0.05, AverageEpochs: 1},
		PassOver: func(p tracing.Packed) tracing.Pass {
			return &pass{network: m, Chain: recurrent.Chain{Packed: p}, tracks: make([]track, len(catalog.Concepts))}
		},
	}
}

// track follows one concept through a sequence of attempts.
type track struct {
	rates
	ratesPass, sequence int     // when rates, and the rest, were last set
	correct, tried      float64 // before the sequence began
	isBegun             bool
	odds, dOdds         float64
}

// update records one answer's effect on one concept.
type update struct {
	concept            int32
	row                int // or replayed
	isFirst            bool
	answer             float64
	known, kept, after float64 // the chance of knowing before; and the results of rates.update
}

const replayed = -1

type pass struct {
	*network
	recurrent.Chain
	tracks           []track // by concept
	passes, sequence int     // begun so far
	updates          []update
	chances          []float64 // of a right answer, by row
	logits           []float32
}

func (p *pass) Forward(windows []*tracing.Window, seed uint32) []float32 {
	p.Link(windows, seed)
	p.passes++
	p.updates, p.chances, p.logits = p.updates[:0], p.chances[:0], p.logits[:0]
	for i, span := range p.Spans {
		if p.Sources[span.From] == recurrent.Fresh {
			p.open(windows[i])
		}
		for row := span.From; row < span.To; row++ {
			chance := 0.5
			if p.Sources[row] != recurrent.Skipped {
				chance = p.attempt(row)
			}
			p.chances, p.logits = append(p.chances, chance), append(p.logits, logit(chance))
		}
	}
	return p.logits
}

// open starts a sequence at a window.
func (p *pass) open(w *tracing.Window) {
	p.sequence++
	for _, tally := range w.Opening {
		for _, concept := range p.Concepts(tally.Step) {
			t := p.track(concept)
			t.correct, t.tried = t.correct+float64(tally.Count*tally.Answer()), t.tried+float64(tally.Count)
		}
	}
}

func (p *pass) track(concept int32) *track {
	t := &p.tracks[concept]
	if t.sequence != p.sequence {
		t.sequence, t.correct, t.tried, t.isBegun = p.sequence, 0, 0, false
	}
	return t
}

// attempt predicts a row, and takes in its answer.
func (p *pass) attempt(row int) (chance float64) {
	concepts := p.Concepts(p.Steps[row])
	for _, concept := range concepts {
		t := p.track(concept)
		if t.ratesPass != p.passes {
			t.ratesPass, t.rates = p.passes, newRates(p.shared.Value.Row(0), p.own.Value.Row(int(concept)))
		}
		if !t.isBegun {
			// The order of the attempts before the window is lost, so each counts as their mean.
			t.odds = t.priorOdds
			for range min(int(t.tried), mostReplayed) {
				p.observe(concept, replayed, t.correct/t.tried)
			}
		}
		chance += t.right(p.observe(concept, row, float64(p.Steps[row].Answer())))
	}
	return chance / float64(len(concepts))
}

// observe moves a track on, and returns the chance that the concept was known before.
func (p *pass) observe(concept int32, row int, answer float64) float64 {
	t := &p.tracks[concept]
	u := update{concept: concept, row: row, isFirst: !t.isBegun, answer: answer, known: logistic(t.odds)}
	u.after, u.kept = t.update(t.odds, answer)
	t.odds, t.isBegun, p.updates = u.after, true, append(p.updates, u)
	return u.known
}

func (p *pass) Backward(dLogits []float32) {
	shared := p.shared.Grad(p.Worker).Row(0)
	for _, u := range slices.Backward(p.updates) {
		var d [weightCount]float64
		t := &p.tracks[u.concept]
		t.dOdds = t.updateBackward(&d, u.answer, u.kept, t.dOdds)
		if u.row != replayed {
			chance, concepts := p.chances[u.row], len(p.Concepts(p.Steps[u.row]))
			t.dOdds += t.rightBackward(&d, u.known, float64(dLogits[u.row])/(chance*(1-chance)*float64(concepts)))
		}
		if u.isFirst {
			d[prior], t.dOdds = t.dOdds, 0
		}
		own := p.own.GradRow(p.Worker, u.concept)
		for i, gradient := range d {
			own[i] += float32(gradient)
			shared[i] += float32(gradient)
		}
	}
}

// KnowledgeState is the chance of a right answer on the concept, as in the other models, not that of knowing it.
func (p *pass) KnowledgeState() []float32 {
	updates := p.updates
	return p.CollectState(func(_ int, concept int32) float32 {
		for updates[0].row == replayed {
			updates = updates[1:]
		}
		u, r := updates[0], &p.tracks[concept].rates
		updates = updates[1:]
		return logit(r.right(logistic(u.after)))
	})
}
