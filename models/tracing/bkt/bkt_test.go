package bkt

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"tracebook/models/tracing"
	"tracebook/models/tracing/tracingtest"
)

func TestForwardIsTheTextbookRecursion(t *testing.T) {
	random, catalog := rand.New(rand.NewPCG(1, 1)), tracingtest.Catalog(1)
	model, windows := New(catalog), tracingtest.Windows(random, catalog, 15)
	tracingtest.Perturb(random, model, 0.5)
	m := model.NewPass(0).(*pass)
	r := newRates(m.shared.Value.Row(0), m.own.Value.Row(0))
	known, slip := logistic(r.priorOdds), (1-r.guess)*(1-r.gain)
	for i, got := range model.NewPass(0).Forward(windows, 0) {
		right := known*(1-slip) + (1-known)*r.guess
		if !(math.Abs(logistic(float64(got))-right) < 1e-6) {
			t.Fatalf("attempt %d has chance %g, not %g", i, logistic(float64(got)), right)
		}
		if windows[0].Steps[i].IsCorrect {
			known *= (1 - slip) / right
		} else {
			known *= slip / (1 - right)
		}
		known += (1 - known) * r.learn
	}
}

func TestNoWeightsInvertTheModelOrOverflowIt(t *testing.T) {
	random, catalog := rand.New(rand.NewPCG(1, 1)), tracingtest.Catalog(1)
	for range 100 {
		model := New(catalog)
		tracingtest.Perturb(random, model, 10)
		last := func(isCorrect bool) float64 {
			steps := slices.Repeat([]tracing.Step{{IsCorrect: isCorrect}}, 2000)
			return float64(model.NewPass(0).Forward([]*tracing.Window{{FirstAttempt: 1, Steps: steps}}, 0)[len(steps)-1])
		}
		if right, wrong := last(true), last(false); !(right >= wrong) || math.IsInf(right-wrong, 0) {
			t.Fatalf("the logit is %g after right answers and %g after wrong ones", right, wrong)
		}
	}
}
