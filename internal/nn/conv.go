package nn

import "tracebook/internal/numeric/kernel"

// tileOutputs is the number of rows that one Winograd tile makes. More would save few products
// and waste more on short sequences.
const tileOutputs = 6

// Span is the rows [From, To) of one sequence, among several packed end to end.
type Span struct{ From, To int }

// Conv is a causal convolution: y_t = b + Σ_k x_(t-taps+1+k)·W_k, with zeros before a sequence starts.
type Conv struct {
	W, Bias    *Param
	taps       int
	transform  winograd
	filters    planes // W at each Winograd point
	transposed planes
}

// NewConv adds a convolution from in to out columns, over taps rows.
func (w *Weights) NewConv(name string, in, out, taps int) *Conv {
	c := &Conv{
		W: w.New(name, taps*in, out, FanIn(taps*in)), Bias: w.New(name+".bias", 1, out, FanIn(taps*in)),
		taps: taps, transform: newWinograd(tileOutputs, taps),
	}
	points := c.transform.input.Rows
	c.filters.resize(points, in, out)
	c.transposed.resize(points, out, in)
	for _, half := range []Span{{0, points / 2}, {points / 2, points}} { // two tasks share out better than one
		w.derive = append(w.derive, func() {
			kernel.Mul(c.filters.flat().Slice(half.From, half.To), Zero, c.transform.taps.Slice(half.From, half.To),
				c.byTap(c.W.Value))
			for point := half.From; point < half.To; point++ {
				kernel.Transpose(c.transposed.plane(point), c.filters.plane(point))
			}
		})
	}
	return c
}

// byTap views W, or its gradient, with each tap's matrix as one row.
func (c *Conv) byTap(m Matrix) Matrix {
	size := len(m.Data) / c.taps
	return Matrix{Data: m.Data, Rows: c.taps, Cols: size, Stride: size}
}

// ConvState is what one worker's forward pass through a Conv leaves for the backward pass.
type ConvState struct {
	tiles  []tile
	inputs planes
}

// ConvScratch is memory that all of a worker's convolutions can share.
type ConvScratch struct{ outputs, filters planes }

// tile is a few output rows and the input rows that they read, of which skip lie before the sequence.
type tile struct {
	in, out Span
	skip    int
}

// Forward sets y from the sequences in x.
func (c *Conv) Forward(s *ConvState, scratch *ConvScratch, y, x Matrix, sequences []Span) {
	s.tiles = s.tiles[:0]
	for _, sequence := range sequences {
		for from := sequence.From; from < sequence.To; from += tileOutputs {
			first, to := max(from-c.taps+1, sequence.From), min(from+tileOutputs, sequence.To)
			s.tiles = append(s.tiles, tile{Span{first, to}, Span{from, to}, first - (from - c.taps + 1)})
		}
	}
	s.inputs.resize(c.filters.count, len(s.tiles), x.Cols)
	scratch.outputs.resize(c.filters.count, len(s.tiles), y.Cols)

	for i, t := range s.tiles {
		kernel.Mul(s.inputs.across(i), Zero, c.reads(t), x.Slice(t.in.From, t.in.To))
	}
	for point := range c.filters.count {
		kernel.Mul(scratch.outputs.plane(point), Zero, s.inputs.plane(point), c.filters.plane(point))
	}
	for i, t := range s.tiles {
		rows := y.Slice(t.out.From, t.out.To)
		kernel.Mul(rows, kernel.Repeat(c.Bias.Value.Row(0), rows.Rows), c.writes(t), scratch.outputs.across(i))
	}
}

// Backward adds to dx, and to the gradients of the weights. It uses up the state.
func (c *Conv) Backward(worker int, s *ConvState, scratch *ConvScratch, dx, dy Matrix) {
	dOutputs, dFilters := &scratch.outputs, &scratch.filters
	dOutputs.resize(c.filters.count, len(s.tiles), dy.Cols)
	dFilters.resize(c.filters.count, dx.Cols, dy.Cols)

	for i, t := range s.tiles {
		kernel.MulT(dOutputs.across(i), Zero, c.writes(t), dy.Slice(t.out.From, t.out.To))
	}
	AddColumnSums(c.Bias.Grad(worker), dOutputs.plane(pointOne))
	for point := range c.filters.count {
		kernel.MulT(dFilters.plane(point), Zero, s.inputs.plane(point), dOutputs.plane(point))
		kernel.Mul(s.inputs.plane(point), Zero, dOutputs.plane(point), c.transposed.plane(point))
	}
	for i, t := range s.tiles {
		rows := dx.Slice(t.in.From, t.in.To)
		kernel.MulT(rows, rows, c.reads(t), s.inputs.across(i))
	}
	dW := c.byTap(c.W.Grad(worker))
	kernel.MulT(dW, dW, c.transform.taps, dFilters.flat())
}

func (c *Conv) reads(t tile) Matrix {
	return c.transform.input.Columns(t.skip, t.skip+t.in.To-t.in.From)
}

func (c *Conv) writes(t tile) Matrix { return c.transform.output.Slice(0, t.out.To-t.out.From) }

// planes are equally shaped matrices, one for each Winograd point.
type planes struct {
	all         Matrix
	count, rows int
	pitch       int // rows from one plane to the next
}

func (p *planes) resize(count, rows, cols int) {
	p.count, p.rows, p.pitch = count, rows, rows|1 // an odd pitch keeps the planes in different cache sets
	p.all.Resize(count*p.pitch, cols)
}

func (p *planes) plane(i int) Matrix { return p.all.Slice(i*p.pitch, i*p.pitch+p.rows) }

// across views the same row of every plane.
func (p *planes) across(row int) Matrix {
	return Matrix{Data: p.all.Data[row*p.all.Stride:], Rows: p.count, Cols: p.all.Cols, Stride: p.pitch * p.all.Stride}
}

// flat views each plane as one row.
func (p *planes) flat() Matrix {
	return Matrix{Data: p.all.Data, Rows: p.count, Cols: p.rows * p.all.Stride, Stride: p.pitch * p.all.Stride}
}
