// Package training fits a tracing model by gradient descent, on all workers at once.
package training

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/dustin/go-humanize"

	"tracebook/internal/numeric/metrics"
	"tracebook/internal/numeric/parallel"
	"tracebook/models/tracing"
)

const (
	usualGain, usualPatience = 0.001, 3 // see tracing.Recipe
	// With more than usualValidation attempts, a smaller gain can be told from chance, and so counts.
	usualValidation = 25_000
	// LeastValidation attempts are needed to say when to stop. A model could fit fewer by
	// luck, so it then trains for blindEpochs at most.
	LeastValidation = 200
	blindEpochs     = 2
)

// Settings are those of one training. They convert from the project's.
type Settings struct {
	Model     string
	MaxEpochs int
	Patience  int
	Seed      uint64
}

// Epoch is one pass over the training windows each time that it is ranged over. It yields them in rounds:
// the windows that are shuffled together, and learned from between two validations.
type Epoch = iter.Seq2[[]*tracing.Window, error]

// InOneRound is the Epoch of windows that fit in memory.
func InOneRound(windows []*tracing.Window) Epoch {
	windows = slices.Clone(windows) // training shuffles them
	return func(yield func([]*tracing.Window, error) bool) { yield(windows, nil) }
}

// Fit trains a model until the log loss of the validation windows stops falling, and leaves it at its best.
// It returns the epochs begun up to then, and the attempts learned from, repeats included.
func Fit(ctx context.Context, model tracing.Model, settings Settings, pool *parallel.Pool,
	epoch Epoch, validation []*tracing.Window, advance func(task string, done, total int),
) (bestEpoch, bestAttempts int, err error) {
	var t *trainer
	settings.Patience = cmp.Or(settings.Patience, model.Recipe.Patience, usualPatience)
	best, leastLoss := model.Weights.Values(), math.Inf(1)
	lossToBeat, idleRounds, attempts := math.Inf(1), 0, 0
	for number := 1; number <= settings.MaxEpochs && idleRounds < settings.Patience; number++ {
		task := fmt.Sprintf("training %s, epoch %d", model.Name, number)
		for windows, err := range epoch {
			if err != nil {
				return 0, 0, err
			}
			if t == nil {
				t = newTrainer(model, pool, windows, settings.Seed)
			}
			t.windows = windows
			if err := t.learnAll(ctx, func(done, total int) { advance(task, done, total) }); err != nil {
				return 0, 0, err
			}
			for _, window := range windows {
				attempts += len(window.Steps) - window.WarmUp
			}
			t.adam.WithResult(func() {
				outcomes := new(metrics.Outcomes)
				for _, p := range predict(model.Catalog, t.passes, pool, validation) {
					outcomes.Add(p.Logit, p.IsCorrect, 1)
				}
				if outcomes.Count() < LeastValidation {
					settings.MaxEpochs = min(settings.MaxEpochs, blindEpochs)
				}
				loss := outcomes.LogLoss()
				if outcomes.Count() == 0 || loss < leastLoss {
					bestEpoch, bestAttempts, leastLoss = number, attempts, loss
					model.Weights.CopyTo(best)
				}
				if idleRounds++; outcomes.Count() == 0 || loss < lossToBeat {
					gain := cmp.Or(model.Recipe.LeastGain, usualGain) * min(1, math.Sqrt(usualValidation/outcomes.Count()))
					idleRounds, lossToBeat = 0, loss*(1-gain)
				}
			})
			if idleRounds >= settings.Patience {
				break
			}
			t.adam.ScaleRate(1 - model.Recipe.Slowing)
		}
	}
	if bestEpoch == 0 {
		return 0, 0, fmt.Errorf("training %s diverged", model.Name)
	}
	model.Weights.Set(best)
	return bestEpoch, bestAttempts, nil
}

// weightCopies is how often training holds each weight, besides a gradient for each worker: as
// its value, Adam's two moments, the running average and the best so far.
const weightCopies = 5

// CheckMemory refuses a model whose training would need more than so many bytes.
func CheckMemory(model tracing.Model, workers int, budget int64) error {
	needed := int64(4 * model.Weights.Count() * (weightCopies + workers))
	if needed <= budget {
		return nil
	}
	return fmt.Errorf("training on %s concepts needs %s, and memory_limit leaves it %s; raise memory_limit "+
		"about %.1f times, lower threads, or give items their concepts in data/items, "+
		"since an item with none counts as a concept",
		humanize.Comma(int64(len(model.Catalog.Concepts))), humanize.Bytes(uint64(needed)), humanize.Bytes(uint64(budget)),
		1.3*float64(needed)/float64(budget))
}
