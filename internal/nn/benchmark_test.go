package nn

import (
	"testing"

	"tracebook/internal/numeric/kernel"
	"tracebook/internal/numeric/parallel"
)

// BenchmarkLayers times a forward and a backward pass at the paper's size. GFLOP/s counts the
// plain algorithm's operations, so Winograd can exceed the CPU's peak.
func BenchmarkLayers(b *testing.B) {
	const rows, k, taps, keys = 1024, 100, 6, 200
	w, pool := NewWeights(1), parallel.NewPool(1)
	conv, linear := w.NewConv("conv", k, k, taps), w.NewLinear("linear", k, 2*k)
	adam := NewAdam(w, pool, 1e-9, 0, 0)
	noise := func(rows, cols int) Matrix { return NewWeights(2).New("", rows, cols, 0.3).Value }
	x, y, dx, wide, spare := noise(rows, k), noise(rows, k), noise(rows, k), noise(rows, 2*k), noise(rows, 2*k)
	var sequences []Span
	for from := 0; from < rows; from += 64 {
		sequences = append(sequences, Span{from, from + 64})
	}
	attention := Attention{
		Queries: x, Keys: noise(keys, k), Values: noise(keys, 2*k), Middle: keys / 2, Weights: noise(rows, keys),
	}
	for range rows {
		attention.Visible = append(attention.Visible, Span{0, keys})
	}
	dKeys, dValues, bias := noise(keys, k), noise(keys, 2*k), make([]float32, keys)
	var state ConvState
	var convScratch ConvScratch
	var attentionScratch AttentionScratch

	for _, layer := range []struct {
		name       string
		operations int
		run        func()
	}{
		{"Conv", 6 * rows * taps * k * k, func() {
			conv.Forward(&state, &convScratch, y, x, sequences)
			conv.Backward(0, &state, &convScratch, dx, y)
		}},
		{"Linear", 6 * rows * k * 2 * k, func() {
			linear.Forward(wide, x)
			linear.Backward(0, dx, Zero, x, wide)
		}},
		{"GLU", 9 * rows * k, func() {
			spare.CopyFrom(wide)
			GLU(y, x, spare)
			GLUBackward(spare, x)
		}},
		{"Attention", 6 * rows * keys * 3 * k, func() {
			attention.Forward(&attentionScratch, [2]Matrix{spare, spare}, func(int) []float32 { return bias })
			attention.Backward(&attentionScratch, dx, dKeys, dValues, [2]Matrix{wide, wide})
		}},
		{"Adam", 14 * (taps + 2) * k * k, adam.Step},
	} {
		kernel.EachPath(func(path string) {
			b.Run(layer.name+"/"+path, func(b *testing.B) {
				for b.Loop() {
					layer.run()
				}
				b.ReportMetric(float64(layer.operations)*float64(b.N)/float64(b.Elapsed()), "GFLOP/s")
			})
		})
	}
}
