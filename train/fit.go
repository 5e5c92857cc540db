package train

import (
	"context"
	"fmt"
	"math"

	"tracebook/internal/config"
	"tracebook/internal/job"
	"tracebook/internal/numeric/parallel"
	"tracebook/models/tracing"
)

const (
	// leastGain is the share of the log loss that a round must take off to count as progress.
	leastGain = 0.001
	// With fewer than leastValidation attempts to say when to stop, a model could fit them by
	// luck, so it trains for blindEpochs at most.
	leastValidation = 200
	blindEpochs     = 2
)

// fitted is what training finds, besides the weights.
type fitted struct {
	epochs   int // begun, up to the best round
	attempts int // learned from up to then, repeats included
}

// fit trains a model until the log loss of the validation windows stops falling, and leaves it at its best.
func fit(ctx context.Context, model tracing.Model, catalog *tracing.Catalog, settings config.Tracing, pool *parallel.Pool, progress job.Progress,
	rounds rounds, validation []*tracing.Window,
) (result fitted, err error) {
	var t *trainer
	var validator *predictor
	best, leastLoss := model.Weights().Values(), math.Inf(1)
	lossToBeat, idleRounds, attempts := math.Inf(1), 0, 0
	for round, err := range rounds {
		if err != nil {
			return result, err
		}
		if t == nil {
			t = newTrainer(model, pool, round.windows, settings.Seed)
			validator = newPredictor(catalog, t.passes, pool, validation)
		}
		t.windows = round.windows
		task := fmt.Sprintf("training %s, epoch %d", settings.Model, round.epoch)
		if err := t.learnAll(ctx, func(done, total int) { progress.Advance(task, done, total) }); err != nil {
			return result, err
		}
		for _, window := range round.windows {
			attempts += len(window.Steps) - window.WarmUp
		}
		t.adam.WithResult(func() {
			outcomes := validator.measure()
			if outcomes.Count() < leastValidation {
				settings.MaxEpochs = min(settings.MaxEpochs, blindEpochs)
			}
			loss := outcomes.LogLoss()
			if outcomes.Count() == 0 || loss < leastLoss {
				result.epochs, result.attempts, leastLoss = round.epoch, attempts, loss
				model.Weights().CopyTo(best)
			}
			if idleRounds++; outcomes.Count() == 0 || loss < lossToBeat {
				idleRounds, lossToBeat = 0, loss*(1-leastGain)
			}
		})
		if idleRounds >= settings.Patience || (round.endsEpoch && round.epoch >= settings.MaxEpochs) {
			break
		}
	}
	if result.epochs == 0 {
		return result, fmt.Errorf("training %s diverged", settings.Model)
	}
	model.Weights().Set(best)
	return result, nil
}
