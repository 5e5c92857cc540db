package kernel

import (
	"math"
	"math/rand/v2"
	"testing"
)

// operands makes the same random matrices for each path. Each sits at an odd place inside a
// larger buffer, which is compared whole, so a stray write shows.
type operands struct {
	random            *rand.Rand
	rows, cols, depth int
	buffers           [][]float32
}

func (o *operands) shaped(rows, cols int) Matrix {
	stride, offset := cols+o.random.IntN(5), o.random.IntN(9)
	buffer := make([]float32, offset+rows*stride+2*lineFloats)
	for i := range buffer {
		buffer[i] = 2*o.random.Float32() - 1
	}
	o.buffers = append(o.buffers, buffer)
	return Matrix{buffer[offset:], rows, cols, stride}
}

func (o *operands) matrix() Matrix { return o.shaped(o.rows, o.cols) }
func (o *operands) row() []float32 { return o.shaped(1, o.cols).Row(0) }

func (o *operands) scaled(by, plus float32) Matrix {
	m := o.matrix()
	for i := range m.Data {
		m.Data[i] = m.Data[i]*by + plus
	}
	return m
}

var routines = map[string]func(o *operands){
	"Mul":       func(o *operands) { Mul(o.matrix(), o.matrix(), o.shaped(o.rows, o.depth), o.shaped(o.depth, o.cols)) },
	"MulT":      func(o *operands) { MulT(o.matrix(), Matrix{}, o.shaped(o.depth, o.rows), o.shaped(o.depth, o.cols)) },
	"Transpose": func(o *operands) { Transpose(o.shaped(o.cols, o.rows), o.matrix()) },
	"Gather": func(o *operands) {
		rows := make([]int32, o.depth)
		for i := range rows {
			rows[i] = o.random.Int32N(7)
		}
		Gather(o.row(), o.shaped(7, o.cols), rows, o.shaped(1, o.depth).Row(0))
	},
	"Axpy":    func(o *operands) { Axpy(o.row(), 0.3, o.row()) },
	"Dot":     func(o *operands) { o.shaped(1, 1).Data[0] = Dot(o.row(), o.row()) },
	"Blend":   func(o *operands) { Blend(o.matrix(), 0.3, o.matrix(), -2, o.matrix()) },
	"MulAdd":  func(o *operands) { MulAdd(o.matrix(), o.matrix(), o.matrix(), o.matrix()) },
	"Sigmoid": func(o *operands) { Sigmoid(o.matrix(), o.scaled(200, 0)) },
	"GELU":    func(o *operands) { GELU(o.scaled(12, 0)) },
	"Linear8": func(o *operands) {
		inputs, outputs := PanelCols*(1+o.depth%3), PanelCols*(1+o.cols%2)
		var src Quantized
		src.From(o.shaped(o.rows, inputs))
		NewLinear8(o.shaped(outputs, inputs), o.shaped(1, outputs).Row(0)).Apply(o.shaped(o.rows, outputs), &src)
	},
	"Gate":         func(o *operands) { Gate(o.matrix(), o.matrix(), o.matrix(), o.scaled(8, 0)) },
	"GateBackward": func(o *operands) { GateBackward(o.matrix(), o.matrix(), o.matrix()) },
	"Dropout":      func(o *operands) { Dropout(o.matrix(), o.matrix(), 0.2, o.random.Uint32()) },
	"Softmax": func(o *operands) {
		if o.rows > 0 {
			Softmax(o.scaled(5, -60).Row(0), o.row())
		}
	},
	"SoftmaxBackward": func(o *operands) { SoftmaxBackward(o.row(), o.row()) },
	"Adam": func(o *operands) {
		Adam(o.matrix(), o.matrix(), o.scaled(1, 1), o.matrix(), AdamStep{0.1, 0.99, 0.9, 0.99, 1e-3})
	},
}

func TestEveryPathAgreesWithThePortableOne(t *testing.T) {
	for name, routine := range routines {
		for cols := range 140 { // every panel width and every tail
			results := map[string][][]float32{}
			EachPath(func(path string) {
				random := rand.New(rand.NewPCG(uint64(cols), 1))
				o := operands{random: random, rows: random.IntN(20), cols: cols, depth: random.IntN(14)}
				routine(&o)
				results[path] = o.buffers
			})
			for path, buffers := range results {
				for b, want := range results[portable.name] {
					for i, got := range buffers[b] {
						if !near(float64(got), float64(want[i]), 1e-5) {
							t.Fatalf("%s on %s, %d columns: operand %d has %g at %d, not %g", name, path, cols, b, got, i,
								want[i])
						}
					}
				}
			}
		}
	}
	t.Log("fastest path:", Path())
}

func near(got, want, tolerance float64) bool {
	return math.Abs(got-want) <= tolerance*(1+math.Abs(want))
}

func TestProductsLargerThanABlock(t *testing.T) {
	for _, shape := range [][3]int{
		{2*blockRows + 5, 9, 3}, {3, blockCols + 9, 5}, {blockRows + 1, 21, 2*blockDepth + 1}, {blockRows + 1, 5, 0},
	} {
		EachPath(func(path string) {
			o := operands{random: rand.New(rand.NewPCG(1, 1)), rows: shape[0], cols: shape[1], depth: shape[2]}
			a, b, base, plain, turned := o.shaped(o.rows, o.depth), o.shaped(o.depth, o.cols), o.matrix(), o.matrix(),
				o.matrix()
			transposed := NewMatrix(o.depth, o.rows)
			Transpose(transposed, a)
			Mul(plain, base, a, b)
			MulT(turned, Matrix{}, transposed, b)
			for i := range o.rows {
				for j := range o.cols {
					var want float64
					for k := range o.depth {
						want += float64(a.Row(i)[k]) * float64(b.Row(k)[j])
					}
					if !near(float64(plain.Row(i)[j]-base.Row(i)[j]), want, 1e-4) ||
						!near(float64(turned.Row(i)[j]), want, 1e-4) {
						t.Fatalf("%v on %s is wrong at %d, %d", shape, path, i, j)
					}
				}
			}
		})
	}
}

func TestDropoutIsEvenAndIndependent(t *testing.T) {
	const rows, cols = 2000, 100
	ones, kept := make([]float32, cols), NewMatrix(rows, cols)
	for i := range ones {
		ones[i] = 1
	}
	Dropout(kept, Repeat(ones, rows), 0.2, 7)
	var mean, withNext, withBelow float64
	for i := range rows - 1 {
		for j := range cols - 1 {
			v := float64(kept.Row(i)[j]) / ((rows - 1) * (cols - 1))
			mean, withNext, withBelow = mean+v, withNext+v*float64(kept.Row(i)[j+1]), withBelow+v*float64(kept.Row(i + 1)[j])
		}
	}
	if !near(mean, 1, 0.005) || !near(withNext, 1, 0.005) || !near(withBelow, 1, 0.005) {
		t.Errorf("mean %g, and %g and %g with the neighbours; all should be 1", mean, withNext, withBelow)
	}
}

func TestWrongShapeNeverReachesAssembly(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("no panic")
		}
	}()
	Mul(NewMatrix(2, 2), Matrix{}, NewMatrix(2, 3), Matrix{make([]float32, 5), 3, 2, 2})
}

func TestLinear8IsNearTheExactProduct(t *testing.T) {
	o := operands{random: rand.New(rand.NewPCG(1, 2))}
	src, weights, bias := o.shaped(11, 128), o.shaped(64, 128), o.shaped(1, 64).Row(0)
	clear(src.Row(3))
	var rounded Quantized
	rounded.From(src)
	got := NewMatrix(11, 64)
	NewLinear8(weights, bias).Apply(got, &rounded)
	for i := range got.Rows {
		for j, value := range got.Row(i) {
			if want := Dot(src.Row(i), weights.Row(j)) + bias[j]; !(math.Abs(float64(value-want)) < 0.1) {
				t.Fatalf("row %d, column %d is %g, not %g", i, j, value, want)
			}
		}
	}
}
