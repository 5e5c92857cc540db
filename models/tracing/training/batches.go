package training

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"tracebook/models/tracing"
)

// shard is the windows that one worker takes in one pass.
type shard struct {
	windows []*tracing.Window
	cost    float64
}

// cut packs windows, in their order, into shards of about so many steps.
func cut(shards []shard, model tracing.Model, windows []*tracing.Window, steps int) []shard {
	start, rows, cost := 0, 0, 0.0
	for i, window := range windows {
		rows, cost = rows+len(window.Steps), cost+model.Cost(window)
		if i == len(windows)-1 || rows+len(windows[i+1].Steps)/2 > steps {
			shards = append(shards, shard{windows[start : i+1], cost})
			start, rows, cost = i+1, 0, 0
		}
	}
	return shards
}

// dealer makes each round's batches: a shard for every worker.
type dealer struct {
	model               tracing.Model
	windows             []*tracing.Window
	workers, shardSteps int
	random              *rand.Rand
	shards              []shard
	batches             [][]shard
}

// deal shuffles the windows into batches. Shards of like cost go together, since a batch lasts
// as long as its slowest.
func (d *dealer) deal() [][]shard {
	shuffle(d.random, d.windows)
	d.shards = cut(d.shards[:0], d.model, d.windows, d.shardSteps)
	slices.SortFunc(d.shards, func(a, b shard) int { return cmp.Compare(b.cost, a.cost) })
	d.batches = d.batches[:0]
	for i := 0; i < len(d.shards); i += d.workers {
		d.batches = append(d.batches, d.shards[i:min(i+d.workers, len(d.shards))])
	}
	shuffle(d.random, d.batches)
	return d.batches
}

func shuffle[T any](random *rand.Rand, items []T) {
	random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}

func countSteps(windows []*tracing.Window) (steps int) {
	for _, window := range windows {
		steps += len(window.Steps)
	}
	return steps
}
