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

// blindEpochs is how long a model trains when no student is held out to say when to stop.
const blindEpochs = 3

// fit trains a model until the log loss of the validation windows stops falling, leaves it at
// its best, and returns the number of epochs that this took.
func fit(ctx context.Context, model kt.Model, settings config.Tracing, pool *parallel.Pool, progress job.Progress,
	windows, validation []*kt.Window,
) (bestEpoch int, err error) {
	t := newTrainer(model, pool, windows, settings.Seed)
	shards := cut(nil, model, validation, leastShardSteps)
	logits := make([][]float32, len(shards))
	best, leastLoss := model.Weights().Values(), math.Inf(1)
	if len(validation) == 0 {
		settings.MaxEpochs = min(settings.MaxEpochs, blindEpochs)
	}
	for epoch := 1; epoch <= settings.MaxEpochs && epoch-bestEpoch <= settings.Patience; epoch++ {
		task := fmt.Sprintf("training %s, epoch %d", settings.Model, epoch)
		if err := t.epoch(ctx, func(done, total int) { progress.Advance(task, done, total) }); err != nil {
			return 0, err
		}
		t.predict(logits, shards)
		var outcomes metrics.Outcomes
		for i, shard := range shards {
			kt.EachScored(shard.windows, func(row int, _ *kt.Window, _ int32, step kt.Step) {
				outcomes.Add(logits[i][row], step.IsCorrect, 1)
			})
		}
		if len(validation) == 0 || outcomes.LogLoss() < leastLoss {
			bestEpoch, leastLoss = epoch, outcomes.LogLoss()
			model.Weights().CopyTo(best)
		}
	}
	if bestEpoch == 0 {
		return 0, fmt.Errorf("training %s diverged", settings.Model)
	}
	model.Weights().Set(best)
	return bestEpoch, nil
}
