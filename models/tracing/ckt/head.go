package ckt

import (
	"tracebook/internal/nn"
	"tracebook/internal/numeric/kernel"
)

// head makes one logit from each row of [z, e, z⊗e, more], by a GLU and a linear path beside it.
type head struct {
	width  int // of z and e
	hidden nn.Linear
	out    nn.Linear      // reads the GLU
	direct *nn.Projection // reads the last of more
}

// newHead starts as the linear path alone, with weights of zero.
func newHead(w *nn.Weights, name string, width, more, direct, hidden int) head {
	h := head{
		width: width, hidden: w.NewLinear(name, 3*width+more, 2*hidden), out: w.NewLinear(name+".out", hidden, 1),
		direct: w.NewProjection(name+".direct", direct, 1, 0),
	}
	h.out.W.Value.Clear()
	h.out.Bias.Value.Clear()
	return h
}

type headState struct {
	in, dIn     nn.Matrix
	z           nn.Matrix // before dropout
	pre, hidden nn.Matrix
	dropouts    [2]nn.Dropout
}

// inputs returns the matrices to fill before forward.
func (h head) inputs(s *headState, rows int) (z, e, more nn.Matrix) {
	s.in.Resize(rows, h.hidden.W.Value.Rows)
	s.z.Resize(rows, h.width)
	_, e, _, more = h.parts(s.in)
	return s.z, e, more
}

func (h head) parts(in nn.Matrix) (z, e, product, more nn.Matrix) {
	k := h.width
	return in.Columns(0, k), in.Columns(k, 2*k), in.Columns(2*k, 3*k), in.Columns(3*k, in.Cols)
}

func (h head) directInput(s *headState) nn.Matrix {
	return s.in.Columns(s.in.Cols-h.direct.W.Value.Rows, s.in.Cols)
}

func (h head) forward(s *headState, logits []float32, seed uint32) {
	s.dropouts = [2]nn.Dropout{{Share: plusDropout, Seed: seed}, {Share: plusDropout, Seed: seed * 0x2c1b3c6d}}
	s.pre.Resize(s.in.Rows, h.hidden.W.Value.Cols)
	s.hidden.Resize(s.in.Rows, s.pre.Cols/2)
	z, e, product, _ := h.parts(s.in)
	s.dropouts[0].Apply(z, s.z)
	kernel.MulAdd(product, nn.Zero, s.z, e)
	h.hidden.Forward(s.pre, s.in)
	nn.GLU(s.hidden, nn.Zero, s.pre)
	s.dropouts[1].Apply(s.hidden, s.hidden)
	h.out.Forward(nn.Column(logits), s.hidden)
	h.direct.Forward(nn.Column(logits), nn.Column(logits), h.directInput(s))
}

// backward returns the gradients of z, of e, and of the part of more that the linear path does not read.
func (h head) backward(worker int, s *headState, dLogits []float32) (dz, de, dMore nn.Matrix) {
	h.direct.Backward(worker, nn.Zero, nn.Zero, h.directInput(s), nn.Column(dLogits))
	dHidden := s.hidden
	h.out.Backward(worker, dHidden, nn.Zero, s.hidden, nn.Column(dLogits))
	s.dropouts[1].Apply(dHidden, dHidden)
	nn.GLUBackward(s.pre, dHidden)
	s.dIn.Resize(s.in.Rows, s.in.Cols-h.direct.W.Value.Rows)
	h.hidden.Backward(worker, s.dIn, nn.Zero, s.in, s.pre)

	_, e, _, _ := h.parts(s.in)
	dz, de, dProduct, dMore := h.parts(s.dIn)
	s.dropouts[0].Apply(dz, dz)
	kernel.MulAdd(dz, dz, dProduct, e)
	kernel.MulAdd(de, de, dProduct, s.z)
	return dz, de, dMore
}
