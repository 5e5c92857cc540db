package language

import (
	"math"
	"slices"

	"github.com/gomlx/go-huggingface/tokenizers/hftokenizer"

	"tracebook/internal/numeric/kernel"
)

// transformer is BERT (Devlin et al., 2019), which RoBERTa shares. Its linear layers work in 8 bits.
type transformer struct {
	tokenizer        *hftokenizer.Tokenizer
	words, positions kernel.Matrix
	segment          []float32
	norm             norm
	heads            int
	layers           []layer
}

type layer struct {
	attention, mix, expand, contract *kernel.Linear8
	norms                            [2]norm
}

type norm struct {
	gain, bias []float32
	epsilon    float32
}

// pass is one goroutine's buffers. A batch's sequences stand end to end in them, with no padding.
type pass struct {
	states, projected, context, change, inner, keys, scores kernel.Matrix
	rounded                                                 kernel.Quantized
	ones, zeros                                             []float32
}

// forward returns the last layer's state of every token or, if firstOnly, of each sequence's first.
// A sequence's states do not depend on the others in the batch.
func (t *transformer) forward(p *pass, batch [][]int, firstOnly bool) kernel.Matrix {
	size, tokens := t.words.Cols, 0
	if p.ones == nil {
		p.ones, p.zeros = slices.Repeat([]float32{1}, size), make([]float32, mostTokens)
	}
	for _, ids := range batch {
		tokens += len(ids)
	}
	p.states.Resize(tokens, size)
	p.change.Resize(tokens, size)
	row := 0
	for _, ids := range batch {
		kernel.Blend(p.change.Slice(row, row+len(ids)), 1, t.positions.Slice(0, len(ids)), 1,
			kernel.Repeat(t.segment, len(ids)))
		for _, id := range ids {
			copy(p.states.Row(row), t.words.Row(id))
			row++
		}
	}
	p.addAndNormalize(t.norm)
	for i, l := range t.layers {
		p.apply(&p.projected, l.attention, p.states)
		p.attend(batch, t.heads, firstOnly && i == len(t.layers)-1)
		p.apply(&p.change, l.mix, p.context)
		p.addAndNormalize(l.norms[0])
		p.apply(&p.inner, l.expand, p.states)
		kernel.GELU(p.inner)
		p.apply(&p.change, l.contract, p.inner)
		p.addAndNormalize(l.norms[1])
	}
	return p.states
}

func (p *pass) apply(dst *kernel.Matrix, l *kernel.Linear8, src kernel.Matrix) {
	p.rounded.From(src)
	dst.Resize(src.Rows, l.Outputs)
	l.Apply(*dst, &p.rounded)
}

// attend sets context = softmax(queries·keysᵀ)·values, for each sequence and head. If firstOnly, it does so for
// each sequence's first token, and drops the other states.
func (p *pass) attend(batch [][]int, heads int, firstOnly bool) {
	size, from, to := p.states.Cols, 0, 0
	p.context.Resize(p.states.Rows, size)
	for _, ids := range batch {
		own, queries := p.projected.Slice(from, from+len(ids)), len(ids)
		if firstOnly {
			queries = 1
			copy(p.states.Row(to), p.states.Row(from))
		}
		p.keys.Resize(size, len(ids))
		p.scores.Resize(queries, len(ids))
		kernel.Transpose(p.keys, own.Columns(size, 2*size))
		for left, width := 0, size/heads; left < size; left += width {
			kernel.Mul(p.scores, kernel.Matrix{}, own.Slice(0, queries).Columns(left, left+width),
				p.keys.Slice(left, left+width))
			for i := range queries {
				kernel.Softmax(p.scores.Row(i), p.zeros[:len(ids)])
			}
			kernel.Mul(p.context.Slice(to, to+queries).Columns(left, left+width), kernel.Matrix{}, p.scores,
				own.Columns(2*size+left, 2*size+left+width))
		}
		from, to = from+len(ids), to+queries
	}
	p.states.Resize(to, size)
	p.context.Resize(to, size)
}

// addAndNormalize sets states = LayerNorm(states + change).
func (p *pass) addAndNormalize(n norm) {
	size, ones := float32(p.states.Cols), kernel.Repeat(p.ones, 1)
	kernel.Blend(p.states, 1, p.states, 1, p.change)
	for i := range p.states.Rows {
		x, row := p.states.Row(i), p.states.Slice(i, i+1)
		mean := kernel.Dot(x, p.ones) / size
		scale := float32(1 / math.Sqrt(float64(max(kernel.Dot(x, x)/size-mean*mean, 0)+n.epsilon)))
		kernel.Blend(row, scale, row, -mean*scale, ones)
	}
	kernel.MulAdd(p.states, kernel.Repeat(n.bias, p.states.Rows), p.states, kernel.Repeat(n.gain, p.states.Rows))
}
