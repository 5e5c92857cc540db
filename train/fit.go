package train

import (
	"context"
	"fmt"
	"math"

	"tracebook/internal/config"
	"tracebook/internal/job"
	"tracebook/internal/kt"
	"tracebook/internal/parallel"
)

// With fewer than leastValidation attempts to say when to stop, a model could fit them by luck,
// so it trains for blindEpochs at most.
const (
	leastValidation = 200
	blindEpochs     = 2
)

// fit trains a model until the log loss of the validation windows stops falling, leaves it at
// its best, and returns the number of epochs that this took.
func fit(ctx context.Context, model kt.Model, catalog *kt.Catalog, settings config.Tracing, pool *parallel.Pool, progress job.Progress,
	windows, validation []*kt.Window,
) (bestEpoch int, err error) {
	t := newTrainer(model, pool, windows, settings.Seed)
	validator := newPredictor(catalog, t.passes, pool, validation)
	best, leastLoss := model.Weights().Values(), math.Inf(1)
	for epoch := 1; epoch <= settings.MaxEpochs && epoch-bestEpoch <= settings.Patience; epoch++ {
		task := fmt.Sprintf("training %s, epoch %d", settings.Model, epoch)
		if err := t.epoch(ctx, func(done, total int) { progress.Advance(task, done, total) }); err != nil {
			return 0, err
		}
		t.adam.WithResult(func() {
			outcomes := validator.measure()
			if outcomes.Count() < leastValidation {
				settings.MaxEpochs = min(settings.MaxEpochs, blindEpochs)
			}
			if outcomes.Count() == 0 || outcomes.LogLoss() < leastLoss {
				bestEpoch, leastLoss = epoch, outcomes.LogLoss()
				model.Weights().CopyTo(best)
			}
		})
	}
	if bestEpoch == 0 {
		return 0, fmt.Errorf("training %s diverged", settings.Model)
	}
	model.Weights().Set(best)
	return bestEpoch, nil
}
