package ckt

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"tracebook/internal/nn"
	"tracebook/internal/numeric/kernel"
	"tracebook/models/tracing"
	"tracebook/models/tracing/tracingtest"
)

// logs has one log for each order of HRP's product: few interactions often repeated, and many seldom.
func logs(random *rand.Rand) map[*tracing.Catalog][]*tracing.Window {
	few, many := tracingtest.Catalog(3), tracingtest.Catalog(40)
	late := func(catalog *tracing.Catalog) *tracing.Window {
		return tracingtest.Window(catalog, tracingtest.History(random, catalog, 70), 60, 70)
	}
	return map[*tracing.Catalog][]*tracing.Window{
		few:  append(tracingtest.Windows(random, few, 1, 7, 53), late(few)),
		many: append(tracingtest.Windows(random, many, 1, 7, 53), late(many)),
	}
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	orders := map[bool]bool{}
	for catalog, windows := range logs(rand.New(rand.NewPCG(1, 1))) {
		for name, model := range map[string]tracing.Model{
			"ckt":  New(Shape{10, 6, 1, true, true}, catalog, 1),
			"bare": New(Shape{3, 2, 2, false, false}, catalog, 1),
			"plus": NewPlus(Shape{4, 4, 2, true, true}, catalog, 1),
		} {
			t.Run(fmt.Sprint(name, len(catalog.Concepts)), func(t *testing.T) {
				tracingtest.CheckGradients(t, model, windows)
			})
		}
		p := New(Shape{10, 6, 1, true, true}, catalog, 1).NewPass(0).(*pass)
		p.Forward(windows, 0)
		orders[p.history.projectsFirst] = true
	}
	if len(orders) < 2 {
		t.Error("the logs no longer try both orders of HRP's product")
	}
}

func TestForwardIsThePapersEquations(t *testing.T) {
	random, catalog := rand.New(rand.NewPCG(1, 1)), tracingtest.Catalog(150)
	model := New(Paper, catalog, 1)
	tracingtest.Perturb(random, model, 0.05)
	for _, lengths := range [][]int{{3, 40, 1, 14}, {400}} { // HRP projects first in one and last in the other
		windows := tracingtest.Windows(random, catalog, lengths...)
		var want []float64
		for _, window := range windows {
			want = append(want, byTheBook(model.NewPass(0).(*pass), window.Steps)...)
		}
		kernel.EachPath(func(path string) {
			for i, got := range model.NewPass(0).Forward(windows, 0) {
				if !(math.Abs(float64(got)-want[i]) < 5e-5) {
					t.Fatalf("%s: logit %d is %g, not %g", path, i, got, want[i])
				}
			}
		})
	}
}

type vector []float64

func row(p *nn.Param, i int) (v vector) {
	for _, x := range p.Value.Row(i) {
		v = append(v, float64(x))
	}
	return v
}

func (v vector) add(a float64, x vector) {
	for i := range x {
		v[i] += a * x[i]
	}
}

func (v vector) dot(x vector) (sum float64) {
	for i := range x {
		sum += v[i] * x[i]
	}
	return sum
}

// addProduct adds x times the rows of p that begin at first.
func (v vector) addProduct(x vector, p *nn.Param, first int) {
	for i := range x {
		for j, weight := range p.Value.Row(first + i) {
			v[j] += x[i] * float64(weight)
		}
	}
}

func (v vector) glu() vector {
	out := make(vector, len(v)/2)
	for i := range out {
		out[i] = v[i] / (1 + math.Exp(-v[len(out)+i]))
	}
	return out
}

// byTheBook is section 3.2 as written, with no table, running sum or transform.
func byTheBook(m *pass, steps []tracing.Step) (logits []float64) {
	k := m.shape.Width
	var e, x, z []vector
	correct, tried := make(vector, len(m.Catalog.Concepts)), make(vector, len(m.Catalog.Concepts))
	for t, step := range steps {
		concepts := m.Catalog.Exercises[step.Exercise]
		e, x = append(e, make(vector, k)), append(x, make(vector, 2*k))
		for _, c := range concepts {
			e[t].add(1/float64(len(concepts)), row(m.embedding, int(c)))
		}
		copy(x[t][k*int(1-step.Answer()):], e[t])

		hrp, total := make(vector, 2*k), 0.0
		for i := range t {
			total += math.Exp(e[i].dot(e[t]))
		}
		for i := range t {
			hrp.add(math.Exp(e[i].dot(e[t]))/total, x[i])
		}

		h := row(m.bias, 0)
		h.addProduct(x[t][:k], m.x[right].W, 0)
		h.addProduct(x[t][k:], m.x[wrong].W, 0)
		h.addProduct(hrp[:k], m.hrp[right].W, 0)
		h.addProduct(hrp[k:], m.hrp[wrong].W, 0)
		for c := range correct {
			h.addProduct(vector{correct[c] / max(tried[c], 1)}, m.cpc, c)
		}
		z = append(z, h.glu())
		for _, c := range concepts {
			correct[c], tried[c] = correct[c]+float64(step.Answer()), tried[c]+1
		}
	}
	for _, b := range m.blocks {
		for t := len(z) - 1; t >= 0; t-- {
			hidden, pre := row(b.conv.Bias, 0), row(b.gate.Bias, 0)
			for back := range min(m.shape.Taps, t+1) {
				hidden.addProduct(z[t-back], b.conv.W, (m.shape.Taps-1-back)*k)
			}
			pre.addProduct(hidden, b.gate.W, 0)
			z[t].add(1, pre.glu())
		}
	}
	z = append([]vector{row(m.firstState, 0)}, z...)
	for t := range steps {
		logits = append(logits, z[t].dot(e[t]))
	}
	return logits
}
