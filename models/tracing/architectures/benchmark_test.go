package architectures

import (
	"math/rand/v2"
	"slices"
	"testing"

	"tracebook/models/tracing/tracingtest"
)

// BenchmarkPass is one worker's share of a batch on two cores, forward and backward.
func BenchmarkPass(b *testing.B) {
	const length = 64
	catalog := tracingtest.Catalog(100)
	for _, m := range makers {
		b.Run(m.name, func(b *testing.B) {
			model := m.make(catalog, 1)
			model.Weights.KeepGradients(1)
			model.Weights.Refresh()
			windows := tracingtest.Windows(rand.New(rand.NewPCG(1, 1)), catalog,
				slices.Repeat([]int{length}, max(1, model.Recipe.BatchSteps/2/length))...)
			pass := model.NewPass(0)
			dLogits := slices.Repeat([]float32{1e-4}, len(pass.Forward(windows, 1)))
			for b.Loop() {
				pass.Forward(windows, 1)
				pass.Backward(dLogits)
			}
			b.ReportMetric(float64(b.N*len(windows)*length)/b.Elapsed().Seconds(), "steps/s")
		})
	}
}
