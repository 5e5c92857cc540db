package nn

import "tracebook/internal/numeric/kernel"

// Zero is the base of a sum that starts from nothing.
var Zero Matrix

// Column views values as a matrix of one column.
func Column(values []float32) Matrix {
	return Matrix{Data: values, Rows: len(values), Cols: 1, Stride: 1}
}

// Add adds x to sum.
func Add(sum, x Matrix) { kernel.Blend(sum, 1, sum, 1, x) }

// AddColumnSums adds every row of x to the one row of sum.
func AddColumnSums(sum, x Matrix) { kernel.MulT(sum, sum, Ones(x.Rows, 1), x) }

// Projection is y = base + x·W.
type Projection struct {
	W          *Param
	transposed Matrix
}

// NewProjection adds an in×out matrix, drawn from ±bound.
func (w *Weights) NewProjection(name string, in, out int, bound float64) *Projection {
	p := &Projection{W: w.New(name, in, out, bound), transposed: kernel.NewMatrix(out, in)}
	w.derive = append(w.derive, func() { kernel.Transpose(p.transposed, p.W.Value) })
	return p
}

// Forward sets y; base may be y itself, or Zero.
func (p *Projection) Forward(y, base, x Matrix) { kernel.Mul(y, base, x, p.W.Value) }

// Backward adds to W's gradient, then sets dx = base + dy·Wᵀ, unless dx is Zero. dx may be x
// itself, and may leave out the last columns.
func (p *Projection) Backward(worker int, dx, base, x, dy Matrix) {
	kernel.MulT(p.W.Grad(worker), p.W.Grad(worker), x, dy)
	if dx.Data != nil {
		kernel.Mul(dx, base, dy, p.transposed.Columns(0, dx.Cols))
	}
}

// Linear is y = x·W + b.
type Linear struct {
	*Projection
	Bias *Param
}

// NewLinear adds a layer of in inputs and out outputs.
func (w *Weights) NewLinear(name string, in, out int) Linear {
	return Linear{w.NewProjection(name, in, out, FanIn(in)), w.New(name+".bias", 1, out, FanIn(in))}
}

// Forward sets y.
func (l Linear) Forward(y, x Matrix) {
	l.Projection.Forward(y, kernel.Repeat(l.Bias.Value.Row(0), y.Rows), x)
}

// Backward is as Projection's.
func (l Linear) Backward(worker int, dx, base, x, dy Matrix) {
	AddColumnSums(l.Bias.Grad(worker), dy)
	l.Projection.Backward(worker, dx, base, x, dy)
}
