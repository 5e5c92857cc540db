package train

import (
	"context"
	"fmt"
	"math"

	"tracebook/internal/config"
	"tracebook/internal/job"
	"tracebook/internal/kt"
	"tracebook/internal/metrics"
	"tracebook/internal/parallel"
)

const (
	// leastGain is the share of the log loss that an epoch must take off to count as progress.
	leastGain = 0.001
	// With fewer than leastValidation attempts to say when to stop, a model could fit them by
	// luck, so it trains for blindEpochs at most.
	leastValidation = 200
	blindEpochs     = 2
)

// fitted is what training finds, besides the weights.
type fitted struct {
	epochs  int // up to the best one
	mastery metrics.Curve
}

// fit trains a model until the log loss of the validation windows stops falling, and leaves it at its best.
func fit(ctx context.Context, model kt.Model, catalog *kt.Catalog, settings config.Tracing, pool *parallel.Pool, progress job.Progress,
	windows, validation []*kt.Window,
) (result fitted, err error) {
	t := newTrainer(model, pool, windows, settings.Seed)
	validator := newPredictor(catalog, t.passes, nil, pool, validation)
	best, leastLoss := model.Weights().Values(), math.Inf(1)
	lossToBeat, lastGain := math.Inf(1), 0
	for epoch := 1; epoch <= settings.MaxEpochs && epoch-lastGain <= settings.Patience; epoch++ {
		task := fmt.Sprintf("training %s, epoch %d", settings.Model, epoch)
		if err := t.epoch(ctx, func(done, total int) { progress.Advance(task, done, total) }); err != nil {
			return result, err
		}
		t.adam.WithResult(func() {
			outcomes := validator.measure()
			if outcomes.Count() < leastValidation {
				settings.MaxEpochs = min(settings.MaxEpochs, blindEpochs)
			}
			loss := outcomes.LogLoss()
			if outcomes.Count() == 0 || loss < leastLoss {
				result.epochs, leastLoss = epoch, loss
				model.Weights().CopyTo(best)
			}
			if outcomes.Count() == 0 || loss < lossToBeat {
				lastGain, lossToBeat = epoch, loss*(1-leastGain)
			}
		})
	}
	if result.epochs == 0 {
		return result, fmt.Errorf("training %s diverged", settings.Model)
	}
	model.Weights().Set(best)
	result.mastery = newPredictor(catalog, t.passes, &metrics.Curve{}, pool, validation).measure().Recalibration()
	return result, nil
}
