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

// dealer makes each round's batches: a shard for every worker.
type dealer struct {
	model               tracing.Model
	windows             []*tracing.Window
	workers, shardSteps int
	random              *rand.Rand
	shards              []shard
	batches             [][]shard
}

// deal shuffles the windows into shards of about shardSteps. Shards of like cost make a batch, since it lasts
// as long as its slowest.
func (d *dealer) deal() [][]shard {
	shuffle(d.random, d.windows)
	d.shards = d.shards[:0]
	start, steps, cost := 0, 0, 0.0
	for i, window := range d.windows {
		steps, cost = steps+len(window.Steps), cost+d.model.Cost(window)
		if i == len(d.windows)-1 || steps+len(d.windows[i+1].Steps)/2 > d.shardSteps {
			d.shards = append(d.shards, shard{d.windows[start : i+1], cost})
			start, steps, cost = i+1, 0, 0
		}
	}
	slices.SortFunc(d.shards, func(a, b shard) int { return cmp.Compare(b.cost, a.cost) })
	d.batches = slices.AppendSeq(d.batches[:0], slices.Chunk(d.shards, d.workers))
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
