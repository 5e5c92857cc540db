package nn

import "tracebook/internal/numeric/kernel"

// LSTM is a long short-term memory whose inputs come already projected:
//
//	[i, f, o, g] = input + h·W    c' = σ(f)⊗c + σ(i)⊗tanh(g)    h' = σ(o)⊗tanh(c')
//
// Its sequences run side by side. Rows are in order of time, and within a time in order of
// sequence, longest first, so that those still running are always the first few.
type LSTM struct {
	recurrence *Projection
	width      int
}

// LSTMState is one worker's activations: a row for each step.
type LSTMState struct {
	Gates         Matrix // the inputs before Forward, and their gradient after Backward
	Before, After Matrix // h on each side of the step
	// Running has a row [h, c] for each sequence: the first state before Forward, and the last after it.
	Running Matrix

	cell, squashed, slope Matrix // c before the step, tanh(c'), and scratch
}

// NewLSTM adds a layer of width cells.
func (w *Weights) NewLSTM(name string, width int) LSTM {
	return LSTM{w.NewProjection(name, width, 4*width, FanIn(width)), width}
}

// Prepare sizes the state, and starts each sequence at zero.
func (l LSTM) Prepare(s *LSTMState, sequences, rows int) {
	s.Running.Reset(sequences, 2*l.width)
	s.slope.Resize(sequences, l.width)
	s.Gates.Resize(rows, 4*l.width)
	for _, m := range [...]*Matrix{&s.Before, &s.After, &s.cell, &s.squashed} {
		m.Resize(rows, l.width)
	}
}

// band is the nth of the parts, each as wide as the layer, that stand side by side in m.
func (l LSTM) band(m Matrix, n int) Matrix { return m.Columns(n*l.width, (n+1)*l.width) }

// Forward runs the sequences; times has the rows of each time.
func (l LSTM) Forward(s *LSTMState, times []Span) {
	for _, t := range times {
		running, gates, squashed := s.Running.Slice(0, t.To-t.From), s.Gates.Slice(t.From, t.To),
			s.squashed.Slice(t.From, t.To)
		h, c := l.band(running, 0), l.band(running, 1)
		i, f, o, g := l.band(gates, 0), l.band(gates, 1), l.band(gates, 2), l.band(gates, 3)
		s.Before.Slice(t.From, t.To).CopyFrom(h)
		s.cell.Slice(t.From, t.To).CopyFrom(c)

		l.recurrence.Forward(gates, gates, h)
		Tanh(g, g)
		kernel.Gate(c, Zero, c, f)
		kernel.Gate(c, c, g, i)
		Tanh(squashed, c)
		kernel.Gate(h, Zero, squashed, o)
		s.After.Slice(t.From, t.To).CopyFrom(h)
	}
}

// Backward takes the gradient of s.Before, and adds to that of W.
func (l LSTM) Backward(worker int, s *LSTMState, times []Span, dBefore Matrix) {
	s.Running.Clear()
	for n := len(times) - 1; n >= 0; n-- {
		t := times[n]
		running, gates, squashed := s.Running.Slice(0, t.To-t.From), s.Gates.Slice(t.From, t.To),
			s.squashed.Slice(t.From, t.To)
		dh, dc, cell, slope := l.band(running, 0), l.band(running, 1), s.cell.Slice(t.From, t.To),
			s.slope.Slice(0, t.To-t.From)
		i, f, o, g := l.band(gates, 0), l.band(gates, 1), l.band(gates, 2), l.band(gates, 3)

		TanhSlope(slope, squashed)
		kernel.GateBackward(squashed, o, dh)
		kernel.MulAdd(dc, dc, squashed, slope)
		TanhSlope(slope, g)
		kernel.GateBackward(g, i, dc)
		kernel.MulAdd(g, Zero, g, slope)
		kernel.GateBackward(cell, f, dc)
		dc.CopyFrom(cell)
		kernel.Mul(dh, dBefore.Slice(t.From, t.To), gates, l.recurrence.transposed)
	}
	l.recurrence.Backward(worker, Zero, Zero, s.Before, s.Gates)
}
