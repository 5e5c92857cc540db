package ckt

import (
	"tracebook/internal/nn"
	"tracebook/internal/numeric/kernel"
	"tracebook/models/tracing"
)

// hrp is Historical Relevant Performance (equations 2 and 3), already multiplied by its weights:
//
//	HRP_t·W = Σ_(i<t) softmax_i(e_i·e_t) x_i·W
//
// Equal interactions get equal terms, so the softmax runs over the distinct ones, each with the
// logarithm of its count added to its score. Time grows with their number, not with t.
type hrp struct {
	histories
	table interactionTable
	// projectsFirst is whether W multiplies each distinct x, before the sum, or each step's sum.
	// Few interactions make the first cheaper, and many the second.
	projectsFirst bool
	sums          [2]nn.Matrix // the halves of HRP

	queries                      nn.Matrix
	keys, values, dKeys, dValues nn.Matrix
	attention                    nn.Attention
	scratch                      nn.AttentionScratch
}

// forward adds HRP·W to y, given each step's exercise embedding.
func (h *hrp) forward(p *tracing.Packed, embedding *nn.Param, w interactionWeights, y, e nn.Matrix) {
	h.queries = e
	h.list(p)
	h.table.embed(p, embedding, h.members)

	sums, pairs, projection := [2]nn.Matrix{y, y}, len(h.weights), e.Cols*y.Cols
	h.projectsFirst = h.table.size()*projection+pairs*y.Cols <= 2*y.Rows*projection+pairs*e.Cols
	if h.projectsFirst {
		h.table.project(w)
	} else {
		h.sums[right].Reset(e.Rows, e.Cols)
		h.sums[wrong].Reset(e.Rows, e.Cols)
		sums = h.sums
	}

	for i, own := range h.all {
		attention := h.gather(own)
		h.open(p.Windows[i], attention.Keys.Rows)
		attention.Forward(&h.scratch, rowsOf(sums, own.steps), h.before)
	}
	if !h.projectsFirst {
		for o := range w {
			w[o].Forward(y, y, sums[o])
		}
	}
}

// backward adds to the gradients of e and of the weights.
func (h *hrp) backward(p *tracing.Packed, embedding *nn.Param, w interactionWeights, de, dy nn.Matrix) {
	dSums := [2]nn.Matrix{dy, dy}
	h.table.de.Reset(h.table.size(), de.Cols)
	if h.projectsFirst {
		h.table.dProjected.Reset(h.table.size(), dy.Cols)
	} else {
		dSums = h.sums
		for o := range w {
			w[o].Backward(p.Worker, dSums[o], nn.Zero, h.sums[o], dy)
		}
	}

	for _, own := range h.all {
		attention := h.gather(own)
		h.dKeys.Reset(attention.Keys.Rows, de.Cols)
		dValues := &h.dKeys
		if h.projectsFirst {
			dValues = &h.dValues
			dValues.Reset(attention.Keys.Rows, dy.Cols)
		}
		attention.Backward(&h.scratch, de.Slice(own.steps.From, own.steps.To), h.dKeys, *dValues, rowsOf(dSums, own.steps))
		for key, step := range h.members[own.members.From:own.members.To] {
			kernel.Axpy(h.table.de.Row(h.table.row(step)), 1, h.dKeys.Row(key))
			if h.projectsFirst {
				kernel.Axpy(h.table.dProjected.Row(h.table.row(step)), 1, dValues.Row(key))
			}
		}
	}
	if h.projectsFirst {
		h.table.projectBackward(p.Worker, w)
	}
	h.table.embedBackward(p, embedding)
}

// gather copies one window's keys and values out of the table.
func (h *hrp) gather(own history) *nn.Attention {
	members := h.members[own.members.From:own.members.To]
	lookUp := func(rows *nn.Matrix, table nn.Matrix) nn.Matrix {
		rows.Resize(len(members), table.Cols)
		for key, step := range members {
			copy(rows.Row(key), table.Row(h.table.row(step)))
		}
		return *rows
	}
	a, keys, queries := &h.attention, len(members), h.queries.Slice(own.steps.From, own.steps.To)
	a.Queries, a.Keys = queries, lookUp(&h.keys, h.table.e)
	a.Middle, a.Visible = own.middle, h.visible[own.steps.From:own.steps.To]
	a.Weights = nn.Matrix{Data: h.weights[own.weights:], Rows: queries.Rows, Cols: keys, Stride: weightStride(keys)}
	if a.Values = a.Keys; h.projectsFirst {
		a.Values = lookUp(&h.values, h.table.projected)
	}
	return a
}

func rowsOf(halves [2]nn.Matrix, rows nn.Span) [2]nn.Matrix {
	return [2]nn.Matrix{halves[right].Slice(rows.From, rows.To), halves[wrong].Slice(rows.From, rows.To)}
}
