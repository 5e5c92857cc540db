package ckt

import (
	"math"
	"slices"

	"tracebook/internal/kernel"
	"tracebook/internal/kt"
	"tracebook/internal/nn"
)

// hrp is Historical Relevant Performance (equations 2 and 3), already multiplied by its weights:
//
//	HRP_t·W = Σ_(i<t) softmax_i(e_i·e_t) x_i·W
//
// Equal interactions get equal terms, so the softmax runs over the distinct ones, each with the
// logarithm of its count added to its score. Time grows with their number, not with t.
type hrp struct {
	all     []kt.Step
	table   interactionTable
	seen    interactionSet // by one student so far
	counts  []float32      // by member of seen
	bias    []float32
	history []history // by window

	rows    []int     // every window's rows of the table, end to end
	visible []int     // by step
	weights []float32 // every window's attention weights, end to end

	keys, values, dKeys, dValues nn.Matrix
	queries                      nn.Matrix
	attention                    nn.Attention
	scratch                      nn.AttentionScratch
}

// history is where one window's part of hrp.rows and hrp.weights lies.
type history struct {
	rows    nn.Span
	weights int
}

// forward adds HRP·W to y, given each step's exercise embedding.
func (h *hrp) forward(p *packed, embedding *nn.Param, w interactionWeights, y, e nn.Matrix) {
	h.all = append(h.all[:0], p.steps...)
	for _, window := range p.windows {
		for _, tally := range window.Opening {
			h.all = append(h.all, tally.Step)
		}
	}
	h.table.forward(p, embedding, w, h.all)

	h.queries, h.history, h.rows, h.visible, h.weights = e, h.history[:0], h.rows[:0], h.visible[:0], h.weights[:0]
	for i, window := range p.windows {
		h.list(p.catalog, window)
		h.counts, h.bias = h.counts[:0], h.bias[:0]
		for _, tally := range window.Opening {
			h.count(tally.Step, tally.Count)
		}
		span := p.spans[i]
		h.gather(i, span).Forward(&h.scratch, y.Slice(span.From, span.To), func(t int) []float32 {
			if t > 0 {
				h.count(window.Steps[t-1], 1)
			}
			return h.bias
		})
	}
}

// backward adds to the gradients of e and of the weights.
func (h *hrp) backward(p *packed, embedding *nn.Param, w interactionWeights, de, dy nn.Matrix) {
	h.table.clearGradients()
	for i, span := range p.spans {
		attention := h.gather(i, span)
		zeros(&h.dKeys, h.keys.Rows, h.keys.Cols)
		zeros(&h.dValues, h.values.Rows, h.values.Cols)
		attention.Backward(&h.scratch, de.Slice(span.From, span.To), h.dKeys, h.dValues, dy.Slice(span.From, span.To))
		for key, row := range h.tableRows(i) {
			kernel.Axpy(h.table.de.Row(row), 1, h.dKeys.Row(key))
			kernel.Axpy(h.table.dProjected.Row(row), 1, h.dValues.Row(key))
		}
	}
	h.table.backward(p, embedding, w)
}

// list records a window's distinct interactions in the order in which they become visible.
func (h *hrp) list(catalog *kt.Catalog, window *kt.Window) {
	h.seen.reset(catalog)
	for _, tally := range window.Opening {
		h.seen.add(tally.Step)
	}
	for _, step := range window.Steps {
		h.visible = append(h.visible, len(h.seen.members))
		h.seen.add(step)
	}
	keys := h.visible[len(h.visible)-1]
	h.history = append(h.history, history{nn.Span{From: len(h.rows), To: len(h.rows) + keys}, len(h.weights)})
	for _, step := range h.seen.members[:keys] {
		h.rows = append(h.rows, h.table.row(step))
	}
	size := len(window.Steps) * weightStride(keys)
	h.weights = slices.Grow(h.weights, size)[:len(h.weights)+size]
}

// weightStride rounds up to a cache line.
func weightStride(keys int) int { return (keys + 15) &^ 15 }

func (h *hrp) count(step kt.Step, times float32) {
	key := h.seen.row(step)
	if key == len(h.counts) {
		h.counts, h.bias = append(h.counts, 0), append(h.bias, 0)
	}
	h.counts[key] += times
	h.bias[key] = float32(math.Log(float64(h.counts[key])))
}

func (h *hrp) tableRows(window int) []int {
	return h.rows[h.history[window].rows.From:h.history[window].rows.To]
}

// gather copies one window's keys and values out of the table.
func (h *hrp) gather(window int, span nn.Span) *nn.Attention {
	rows := h.tableRows(window)
	h.keys.Resize(len(rows), h.table.e.Cols)
	h.values.Resize(len(rows), h.table.projected.Cols)
	for key, row := range rows {
		copy(h.keys.Row(key), h.table.e.Row(row))
		copy(h.values.Row(key), h.table.projected.Row(row))
	}
	h.attention = nn.Attention{
		Queries: h.queries.Slice(span.From, span.To), Keys: h.keys, Values: h.values, Visible: h.visible[span.From:span.To],
		Weights: nn.Matrix{Data: h.weights[h.history[window].weights:], Rows: span.To - span.From, Cols: len(rows), Stride: weightStride(len(rows))},
	}
	return &h.attention
}
