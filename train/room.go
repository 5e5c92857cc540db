package train

import (
	"fmt"

	"github.com/dustin/go-humanize"

	"tracebook/models/tracing"
)

// weightCopies is how often training holds each weight, besides a gradient for each worker: as
// its value, Adam's two moments, the running average and the best so far.
const weightCopies = 5

// requireRoom refuses a model whose training would not fit in room, which is Go's share of memory_limit.
func requireRoom(model tracing.Model, catalog *tracing.Catalog, workers int, room int64) error {
	needed := int64(4 * model.Weights().Count() * (weightCopies + workers))
	if needed <= room {
		return nil
	}
	return fmt.Errorf("training on %s concepts needs %s, and memory_limit leaves it %s; raise memory_limit about %.1f times, lower threads, "+
		"or give items their concepts in data/items, since an item with none counts as a concept",
		humanize.Comma(int64(len(catalog.Concepts))), humanize.Bytes(uint64(needed)), humanize.Bytes(uint64(room)), 1.3*float64(needed)/float64(room))
}
