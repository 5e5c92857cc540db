package language

import (
	"context"
	"strings"
	"sync/atomic"

	"github.com/gomlx/go-huggingface/tokenizers/api"

	"tracebook/internal/numeric/kernel"
	"tracebook/internal/numeric/parallel"
)

// A sequence is cut to mostTokens, as the encoder was in training. A batch ends once it has batchTokens,
// so that its states stay in the second-level cache.
const mostTokens, batchTokens = 256, 160

var withoutSpecialTokens = api.EncodeOptions{}

// tokens are the ids of a text's start. Cutting the text first bounds the tokenizer's work.
func (t *transformer) tokens(text string) []int {
	const mostBytes = 8 * mostTokens
	return t.tokenizer.Encode(strings.ToValidUTF8(text[:min(len(text), mostBytes)], ""))
}

// inBatches runs the sequences from 0 to n-1, or fewer if ctx ends. It gives finish each one's last states.
func (t *transformer) inBatches(ctx context.Context, pool *parallel.Pool, n int, firstOnly bool,
	sequence func(i int) []int, finish func(i int, states kernel.Matrix),
) error {
	var next atomic.Int64
	pool.Run(func(int) {
		var p pass
		for ctx.Err() == nil {
			var batch [][]int
			var places []int
			for tokens := 0; tokens < batchTokens; tokens += len(batch[len(batch)-1]) {
				i := int(next.Add(1)) - 1
				if i >= n {
					break
				}
				batch, places = append(batch, sequence(i)), append(places, i)
			}
			if batch == nil {
				return
			}
			last, row := t.forward(&p, batch, firstOnly), 0
			for b, i := range places {
				rows := len(batch[b])
				if firstOnly {
					rows = 1
				}
				finish(i, last.Slice(row, row+rows))
				row += rows
			}
		}
	})
	return ctx.Err()
}
