package nn

import "tracebook/internal/numeric/kernel"

// attentionTile is how many queries share a product. Smaller tiles skip more of the keys that
// are not yet visible; larger ones multiply faster.
const attentionTile = 48

// Attention is one sequence's softmax-weighted sums of values. The keys are of two kinds, on
// either side of row Middle, and each kind has its own sum. Query t sees the keys Visible[t],
// a span that holds Middle and only ever widens.
type Attention struct {
	Queries, Keys, Values Matrix
	Middle                int
	Visible               []Span
	Weights               Matrix // queries × keys, from Forward for Backward
}

// AttentionScratch is memory that all of a worker's attention can share.
type AttentionScratch struct{ transposed, dWeights Matrix }

// Forward adds to the two sums, which may be one matrix. For each query in turn, bias gives
// what to add to the score of each key.
func (a *Attention) Forward(scratch *AttentionScratch, sums [2]Matrix, bias func(query int) []float32) {
	scratch.transposed.Resize(a.Keys.Cols, a.Keys.Rows)
	kernel.Transpose(scratch.transposed, a.Keys)
	for from := 0; from < a.Queries.Rows; from += attentionTile {
		to, seen, weights := a.tile(from)
		kernel.Mul(weights.Columns(seen.From, seen.To), Zero, a.Queries.Slice(from, to),
			scratch.transposed.Columns(seen.From, seen.To))
		for t := from; t < to; t++ {
			row, own := weights.Row(t-from), a.Visible[t]
			kernel.Softmax(row[own.From:own.To], bias(t)[own.From:])
			clear(row[seen.From:own.From])
			clear(row[own.To:seen.To])
		}
		for kind, keys := range a.kinds(seen) {
			sum := sums[kind].Slice(from, to)
			kernel.Mul(sum, sum, weights.Columns(keys.From, keys.To), a.Values.Slice(keys.From, keys.To))
		}
	}
}

// Backward adds to the gradients of the queries, keys and values; the last two may be one matrix.
func (a *Attention) Backward(scratch *AttentionScratch, dQueries, dKeys, dValues Matrix, dSums [2]Matrix) {
	scratch.transposed.Resize(a.Values.Cols, a.Values.Rows)
	kernel.Transpose(scratch.transposed, a.Values)
	for from := 0; from < a.Queries.Rows; from += attentionTile {
		to, seen, weights := a.tile(from)
		scratch.dWeights.Resize(to-from, a.Keys.Rows)
		for kind, keys := range a.kinds(seen) {
			dSum, dOwn := dSums[kind].Slice(from, to), dValues.Slice(keys.From, keys.To)
			kernel.MulT(dOwn, dOwn, weights.Columns(keys.From, keys.To), dSum)
			kernel.Mul(scratch.dWeights.Columns(keys.From, keys.To), Zero, dSum,
				scratch.transposed.Columns(keys.From, keys.To))
		}
		dScores, dSeen := scratch.dWeights.Columns(seen.From, seen.To), dKeys.Slice(seen.From, seen.To)
		for t := range dScores.Rows {
			kernel.SoftmaxBackward(dScores.Row(t), weights.Row(t)[seen.From:seen.To])
		}
		kernel.Mul(dQueries.Slice(from, to), dQueries.Slice(from, to), dScores, a.Keys.Slice(seen.From, seen.To))
		kernel.MulT(dSeen, dSeen, dScores, a.Queries.Slice(from, to))
	}
}

// tile returns where the queries that begin at from end, the keys that any of them sees, and their weights.
func (a *Attention) tile(from int) (to int, seen Span, weights Matrix) {
	to = min(from+attentionTile, a.Queries.Rows)
	return to, a.Visible[to-1], a.Weights.Slice(from, to)
}

func (a *Attention) kinds(seen Span) [2]Span {
	return [2]Span{{seen.From, a.Middle}, {a.Middle, seen.To}}
}
