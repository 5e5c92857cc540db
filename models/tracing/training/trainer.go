package training

import (
	"context"
	"math/rand/v2"

	"tracebook/internal/nn"
	"tracebook/internal/numeric/kernel"
	"tracebook/internal/numeric/parallel"
	"tracebook/models/tracing"
)

const (
	// leastShardSteps keeps a worker's products efficient; with many cores, batches grow instead.
	leastShardSteps = 256
	// leastBatches a round give a small log enough updates to learn from.
	leastBatches = 16
)

// trainer takes steps of gradient descent on all workers at once. Once its buffers have grown
// to the largest shard, it allocates nothing.
type trainer struct {
	dealer
	pool    *parallel.Pool
	adam    *nn.Adam
	passes  []tracing.Pass
	dLogits [][]float32 // by worker

	batch []shard
	seed  uint32
	learn func(worker int)
}

func newTrainer(model tracing.Model, pool *parallel.Pool, windows []*tracing.Window, seed uint64) *trainer {
	recipe, workers := model.Recipe, pool.Workers()
	shardSteps := min(max(recipe.BatchSteps/workers, leastShardSteps), countSteps(windows)/(leastBatches*workers)+1)
	var averageSteps float64
	if recipe.AverageEpochs > 0 {
		averageSteps = max(1, recipe.AverageEpochs*float64(countSteps(windows))/float64(shardSteps*workers))
	}
	t := &trainer{
		dealer: dealer{
			model: model, windows: windows, workers: workers, shardSteps: shardSteps, random: rand.New(rand.NewPCG(seed, 1)),
		},
		pool: pool, adam: nn.NewAdam(model.Weights, pool, recipe.LearningRate, recipe.WeightDecay, averageSteps),
		passes: newPasses(model, pool), dLogits: make([][]float32, workers),
	}
	if recipe.MuonPace > 0 {
		t.adam.UseMuon(recipe.MuonPace)
	}
	t.learn = t.learnShard
	return t
}

// learnAll learns from every window once.
func (t *trainer) learnAll(ctx context.Context, advance func(done, total int)) error {
	batches := t.deal()
	for i, batch := range batches {
		if err := ctx.Err(); err != nil {
			return err
		}
		t.step(batch)
		advance(i+1, len(batches))
	}
	return nil
}

func (t *trainer) step(batch []shard) {
	t.batch, t.seed = batch, t.random.Uint32()
	t.pool.Run(t.learn)
	t.adam.Step()
}

// learnShard adds the gradient of the cross-entropy (equation 7).
func (t *trainer) learnShard(worker int) {
	if worker >= len(t.batch) {
		return
	}
	windows, scale := t.batch[worker].windows, 1/float32(t.shardSteps*t.workers)
	logits := t.passes[worker].Forward(windows, (t.seed+uint32(worker)*0x3c6ef372)|1)
	d := t.dLogits[worker][:0]
	for _, window := range windows {
		d = append(d, make([]float32, window.WarmUp)...) // the window before learns from these
		for _, step := range window.Steps[window.WarmUp:] {
			d = append(d, scale*(kernel.Logistic(logits[len(d)])-step.Answer()))
		}
	}
	t.dLogits[worker] = d
	t.passes[worker].Backward(d)
}
