package nn

import "tracebook/internal/kernel"

// attentionTile is how many queries share a product. Smaller tiles skip more of the keys that
// are not yet visible; larger ones multiply faster.
const attentionTile = 48

// Attention is one sequence's softmax-weighted sums of values, where query t sees only the
// first Visible[t] keys, and Visible never falls.
type Attention struct {
	Queries, Keys, Values Matrix
	Visible               []int
	Weights               Matrix // queries × keys, from Forward for Backward
}

// AttentionScratch is memory that all of a worker's attention can share.
type AttentionScratch struct{ transposed, dWeights Matrix }

// Forward adds to y. For each query in turn, bias gives what to add to its scores.
func (a *Attention) Forward(scratch *AttentionScratch, y Matrix, bias func(query int) []float32) {
	scratch.transposed.Resize(a.Keys.Cols, a.Keys.Rows)
	kernel.Transpose(scratch.transposed, a.Keys)
	for from := 0; from < y.Rows; from += attentionTile {
		to, visible, weights := a.tile(from)
		kernel.Mul(weights, Zero, a.Queries.Slice(from, to), scratch.transposed.Columns(0, visible))
		for t := from; t < to; t++ {
			row := weights.Row(t - from)
			kernel.Softmax(row[:a.Visible[t]], bias(t))
			clear(row[a.Visible[t]:])
		}
		kernel.Mul(y.Slice(from, to), y.Slice(from, to), weights, a.Values.Slice(0, visible))
	}
}

// Backward adds to the gradients of the queries, keys and values.
func (a *Attention) Backward(scratch *AttentionScratch, dQueries, dKeys, dValues, dy Matrix) {
	scratch.transposed.Resize(a.Values.Cols, a.Values.Rows)
	kernel.Transpose(scratch.transposed, a.Values)
	for from := 0; from < dy.Rows; from += attentionTile {
		to, visible, weights := a.tile(from)
		kernel.MulT(dValues.Slice(0, visible), dValues.Slice(0, visible), weights, dy.Slice(from, to))
		scratch.dWeights.Resize(to-from, visible)
		dScores := scratch.dWeights
		kernel.Mul(dScores, Zero, dy.Slice(from, to), scratch.transposed.Columns(0, visible))
		for t := range dScores.Rows {
			kernel.SoftmaxBackward(dScores.Row(t), weights.Row(t))
		}
		kernel.Mul(dQueries.Slice(from, to), dQueries.Slice(from, to), dScores, a.Keys.Slice(0, visible))
		kernel.MulT(dKeys.Slice(0, visible), dKeys.Slice(0, visible), dScores, a.Queries.Slice(from, to))
	}
}

func (a *Attention) tile(from int) (to, visible int, weights Matrix) {
	to = min(from+attentionTile, len(a.Visible))
	visible = a.Visible[to-1]
	return to, visible, a.Weights.Slice(from, to).Columns(0, visible)
}
