package training

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"tracebook/internal/job/jobtest"
	"tracebook/internal/numeric/parallel"
	"tracebook/models/tracing"
	"tracebook/models/tracing/architectures"
	"tracebook/models/tracing/tracingtest"
)

// simulate cuts about 30,000 attempts into windows. Students stay on an exercise for a few tries.
func simulate(catalog *tracing.Catalog, meanLength int) (windows []*tracing.Window, attempts int) {
	random := rand.New(rand.NewPCG(1, 1))
	for attempts < 30_000 {
		history := tracingtest.History(random, catalog, 1+random.IntN(2*meanLength))
		for t := 1; t < len(history); t++ {
			if random.IntN(8) > 0 {
				history[t].Exercise = history[t-1].Exercise
			}
		}
		for from := 0; from < len(history); from += tracing.WindowSteps {
			window := tracingtest.Window(catalog, history, max(from-tracing.WarmUpSteps, 0),
				min(from+tracing.WindowSteps, len(history)))
			window.WarmUp = min(from, tracing.WarmUpSteps)
			windows = append(windows, window)
		}
		attempts += len(history)
	}
	return windows, attempts
}

// BenchmarkTracing times an epoch of training, and the same attempts predicted,
// on logs of several shapes.
func BenchmarkTracing(b *testing.B) {
	for _, shape := range [][2]int{{80, 100}, {5, 10}, {5, 10_000}, {5000, 10}, {5000, 10_000}} {
		catalog := tracingtest.Catalog(shape[1])
		windows, attempts := simulate(catalog, shape[0])
		for _, name := range []string{"ckt", "ckt-plus"} {
			for _, threads := range []int{1, 2} {
				b.Run(fmt.Sprintf("%s/length=%d/concepts=%d/threads=%d", name, shape[0], shape[1], threads),
					func(b *testing.B) {
						model, err := architectures.New(name, catalog, 1)
						jobtest.Must(b, err)
						pool := parallel.NewPool(threads)
						defer pool.Close()
						t := newTrainer(model, pool, slices.Clone(windows), 1)
						rate := func(name string, run func()) {
							b.Run(name, func(b *testing.B) {
								for b.Loop() {
									run()
								}
								b.ReportMetric(float64(attempts*b.N)/b.Elapsed().Seconds(), "attempts/s")
							})
						}
						rate("train", func() { jobtest.Must(b, t.learnAll(b.Context(), func(int, int) {})) })
						rate("predict", func() { predict(catalog, t.passes, pool, windows) })
					})
			}
		}
	}
}
