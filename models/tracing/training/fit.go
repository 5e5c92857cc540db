// Package training fits a tracing model by gradient descent, on all workers at once.
package training

import (
	"context"
	"fmt"
	"iter"
	"math"
	"slices"

	"tracebook/internal/numeric/metrics"
	"tracebook/internal/numeric/parallel"
	"tracebook/models/tracing"
)

const (
	// leastGain is the share of the log loss that a round must take off to count as progress.
	leastGain = 0.001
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

// Round is the windows that are shuffled together, and learned from between two validations.
type Round struct {
	Epoch     int // from 1
	EndsEpoch bool
	Windows   []*tracing.Window
}

// Rounds come until training stops.
type Rounds = iter.Seq2[Round, error]

// Epochs makes a round of each pass over windows that fit in memory.
func Epochs(windows []*tracing.Window) Rounds {
	return func(yield func(Round, error) bool) {
		windows := slices.Clone(windows) // training shuffles them
		for epoch := 1; yield(Round{epoch, true, windows}, nil); {
			epoch++
		}
	}
}

// Result is what training finds, besides the weights.
type Result struct {
	Epochs   int // begun, up to the best round
	Attempts int // learned from up to then, repeats included
}

// Fit trains a model until the log loss of the validation windows stops falling, and leaves it at its best.
func Fit(ctx context.Context, model tracing.Model, settings Settings, pool *parallel.Pool,
	rounds Rounds, validation []*tracing.Window, advance func(task string, done, total int),
) (result Result, err error) {
	var t *trainer
	best, leastLoss := model.Weights.Values(), math.Inf(1)
	lossToBeat, idleRounds, attempts := math.Inf(1), 0, 0
	for round, err := range rounds {
		if err != nil {
			return result, err
		}
		if t == nil {
			t = newTrainer(model, pool, round.Windows, settings.Seed)
		}
		t.windows = round.Windows
		task := fmt.Sprintf("training %s, epoch %d", model.Name, round.Epoch)
		if err := t.learnAll(ctx, func(done, total int) { advance(task, done, total) }); err != nil {
			return result, err
		}
		for _, window := range round.Windows {
			attempts += len(window.Steps) - window.WarmUp
		}
		t.adam.WithResult(func() {
			outcomes := new(metrics.Outcomes)
			predict(model.Catalog, t.passes, pool, validation, func(p Prediction) { outcomes.Add(p.Logit, p.IsCorrect, 1) })
			if outcomes.Count() < LeastValidation {
				settings.MaxEpochs = min(settings.MaxEpochs, blindEpochs)
			}
			loss := outcomes.LogLoss()
			if outcomes.Count() == 0 || loss < leastLoss {
				result.Epochs, result.Attempts, leastLoss = round.Epoch, attempts, loss
				model.Weights.CopyTo(best)
			}
			if idleRounds++; outcomes.Count() == 0 || loss < lossToBeat {
				idleRounds, lossToBeat = 0, loss*(1-leastGain)
			}
		})
		if idleRounds >= settings.Patience || (round.EndsEpoch && round.Epoch >= settings.MaxEpochs) {
			break
		}
	}
	if result.Epochs == 0 {
		return result, fmt.Errorf("training %s diverged", model.Name)
	}
	model.Weights.Set(best)
	return result, nil
}
