package recurrent_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"tracebook/internal/numeric/kernel"
	"tracebook/models/tracing"
	"tracebook/models/tracing/bkt"
	"tracebook/models/tracing/dkt"
	"tracebook/models/tracing/dkvmn"
	"tracebook/models/tracing/tracingtest"
)

func eachModel(t *testing.T, catalog *tracing.Catalog, test func(*testing.T, tracing.Model)) {
	kernel.EachPath(func(path string) {
		for name, model := range map[string]tracing.Model{
			"dkt": dkt.New(5, catalog, 1), "dkvmn": dkvmn.New(dkvmn.Shape{Slots: 3, Width: 5}, catalog, 1),
			"bkt": bkt.New(catalog),
		} {
			t.Run(name+" "+path, func(t *testing.T) { test(t, model) })
		}
	})
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	random, catalog := rand.New(rand.NewPCG(1, 1)), tracingtest.Catalog(4)
	windows := append(tracingtest.Windows(random, catalog, 7, 1, 33, 7),
		tracingtest.Window(catalog, tracingtest.History(random, catalog, 70), 60, 70))
	eachModel(t, catalog, func(t *testing.T, model tracing.Model) { tracingtest.CheckGradients(t, model, windows) })
}

func TestStateIsCarriedWhereverACallEnds(t *testing.T) {
	const warmUp, length = 3, 30
	random, catalog := rand.New(rand.NewPCG(1, 1)), tracingtest.Catalog(4)
	wholes := tracingtest.Windows(random, catalog, length, length)
	var windows []*tracing.Window
	for _, whole := range wholes {
		for from := 0; from < length; from += 10 {
			w := tracingtest.Window(catalog, whole.Steps, max(0, from-warmUp), from+10)
			w.Student, w.WarmUp = whole.Student, min(from, warmUp)
			windows = append(windows, w)
		}
	}
	eachModel(t, catalog, func(t *testing.T, model tracing.Model) {
		tracingtest.Perturb(random, model, 0.3)
		tracer := tracing.Tracer{Catalog: catalog, Pass: model.NewPass(0), ReadsState: true}
		numbers := func(calls ...[]*tracing.Window) (all []float32) {
			for _, call := range calls {
				tracer.Trace(call, func(a *tracing.Traced) { all = append(append(all, a.Logit), a.State...) })
			}
			return all
		}
		want := numbers(wholes)
		for cut := range windows {
			for i, got := range numbers(windows[:cut], windows[cut:]) {
				if !(math.Abs(float64(got-want[i])) < 1e-5) {
					t.Fatalf("cut at window %d, number %d is %g, not %g", cut, i, got, want[i])
				}
			}
		}
	})
}

func TestKnowledgeStateIsThePredictionForTheConceptAlone(t *testing.T) {
	random, catalog := rand.New(rand.NewPCG(1, 1)), tracingtest.Catalog(1)
	windows := tracingtest.Windows(random, catalog, 12)
	eachModel(t, catalog, func(t *testing.T, model tracing.Model) {
		tracingtest.Perturb(random, model, 0.3)
		pass := model.NewPass(0)
		logits := pass.Forward(windows, 0)
		after := pass.KnowledgeState()
		for i, logit := range logits {
			if i > 0 && !(math.Abs(float64(after[i-1]-logit)) < 1e-5) {
				t.Fatalf("the logits are %v, with the states %v after", logits, after)
			}
		}
	})
}
