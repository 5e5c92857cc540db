package training

import (
	"fmt"

	"github.com/dustin/go-humanize"

	"tracebook/models/tracing"
)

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
