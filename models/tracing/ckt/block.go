package ckt

import "tracebook/internal/nn"

// block is one convolutional layer: z ← z + GLU(dropout(conv(z))·W + b).
type block struct {
	conv *nn.Conv
	gate nn.Linear
}

type blockState struct {
	conv        nn.ConvState
	dropout     nn.Dropout
	hidden, pre nn.Matrix
}

func (b block) forward(s *blockState, scratch *nn.ConvScratch, z nn.Matrix, windows []nn.Span, seed uint32) {
	s.hidden.Resize(z.Rows, z.Cols)
	s.pre.Resize(z.Rows, 2*z.Cols)
	s.dropout = nn.Dropout{Share: dropoutShare, Seed: seed}
	b.conv.Forward(&s.conv, scratch, s.hidden, z, windows)
	s.dropout.Apply(s.hidden, s.hidden)
	b.gate.Forward(s.pre, s.hidden)
	nn.GLU(z, z, s.pre)
}

// backward turns dz from the gradient of the block's output into that of its input.
func (b block) backward(worker int, s *blockState, scratch *nn.ConvScratch, dz nn.Matrix) {
	dPre, dHidden := s.pre, s.hidden // each activation is overwritten by its gradient
	nn.GLUBackward(dPre, dz)
	b.gate.Backward(worker, dHidden, nn.Zero, s.hidden, dPre)
	s.dropout.Apply(dHidden, dHidden)
	b.conv.Backward(worker, &s.conv, scratch, dz, dHidden)
}
