// Package tracingtest has made-up histories and the checks that every tracing model must pass.
package tracingtest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"tracebook/models/tracing"
)

// Catalog has an exercise for each concept, and one for each pair of neighbours.
func Catalog(concepts int) *tracing.Catalog {
	catalog := &tracing.Catalog{Items: []string{"item 0", "item 1"}}
	for c := range int32(concepts) {
		catalog.Concepts = append(catalog.Concepts, fmt.Sprint("concept ", c))
		catalog.Exercises = append(catalog.Exercises, []int32{c})
		if c > 0 {
			catalog.Exercises = append(catalog.Exercises, []int32{c - 1, c})
		}
	}
	return catalog
}

// History is random attempts.
func History(random *rand.Rand, catalog *tracing.Catalog, length int) []tracing.Step {
	steps := make([]tracing.Step, length)
	for i := range steps {
		steps[i] = tracing.Step{Exercise: random.Int32N(int32(len(catalog.Exercises))), IsCorrect: random.IntN(3) > 0}
	}
	return steps
}

// Window is history[from:to], counted out the slow and obvious way. Its Counts are noise that
// depends on the place in the history alone.
func Window(catalog *tracing.Catalog, history []tracing.Step, from, to int) *tracing.Window {
	w := &tracing.Window{FirstAttempt: int32(from + 1), Steps: history[from:to]}
	right, tried := map[int32]float32{}, map[int32]float32{}
	for t, step := range history[:to] {
		for _, c := range catalog.Exercises[step.Exercise] {
			if t >= from {
				w.Counts = append(w.Counts, noise(t))
			}
			before := right[c] / max(tried[c], 1)
			right[c], tried[c] = right[c]+step.Answer(), tried[c]+1
			if change := (tracing.CPCChange{Concept: c, Change: right[c]/tried[c] - before}); t < from {
				w.OpeningCPC = append(w.OpeningCPC, change)
			} else {
				w.CPC = append(w.CPC, change)
			}
		}
		if t >= from {
			continue
		}
		i := slices.IndexFunc(w.Opening, func(tally tracing.Tally) bool { return tally.Step == step })
		if i < 0 {
			i, w.Opening = len(w.Opening), append(w.Opening, tracing.Tally{Step: step})
		}
		w.Opening[i].Count++
		if from-t <= tracing.WindowSteps {
			w.Opening[i].Recent += float32(math.Exp(tracing.RecencyRate * float64(t-from)))
		}
	}
	return w
}

func noise(place int) tracing.Counts {
	random := rand.New(rand.NewPCG(uint64(place), 0))
	counts := tracing.Counts{Item: random.Int32N(3) - 1, Surprise: random.Float32(), Partial: random.Float32()}
	for i := range counts.Known {
		counts.Known[i] = random.Float32() - 0.5
	}
	return counts
}

// Windows are whole random histories of the given lengths.
func Windows(random *rand.Rand, catalog *tracing.Catalog, lengths ...int) (windows []*tracing.Window) {
	for student, length := range lengths {
		windows = append(windows, Window(catalog, History(random, catalog, length), 0, length))
		windows[student].Student = int32(student)
	}
	return windows
}
