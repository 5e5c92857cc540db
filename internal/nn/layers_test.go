package nn

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"tracebook/internal/numeric/kernel"
	"tracebook/internal/numeric/parallel"
)

func drawn(random *rand.Rand, rows, cols int) Matrix {
	return NewWeights(random.Uint64()).New("", rows, cols, 1).Value
}

func dot(a, b Matrix) (sum float64) {
	for i := range a.Rows {
		for j, value := range a.Row(i) {
			sum += float64(value) * float64(b.Row(i)[j])
		}
	}
	return sum
}

// layer is a function of x and its weights. backward follows a forward pass, and returns the gradient of x.
type layer struct {
	forward  func(x Matrix) Matrix
	backward func(x, dy Matrix) Matrix
}

const testRows, testCols = 15, 8

var testSequences = []Span{{0, 1}, {1, 8}, {8, testRows}}

var layers = map[string]func(*Weights) layer{
	"linear": func(w *Weights) layer {
		l, y, dx := w.NewLinear("l", testCols, 5), kernel.NewMatrix(testRows, 5), kernel.NewMatrix(testRows, testCols)
		return layer{
			func(x Matrix) Matrix { l.Forward(y, x); return y },
			func(x, dy Matrix) Matrix { l.Backward(0, dx, Zero, x, dy); return dx },
		}
	},
	"convolution": func(w *Weights) layer {
		c, y, dx := w.NewConv("c", testCols, 16, 6), kernel.NewMatrix(testRows, 16), kernel.NewMatrix(testRows, testCols)
		state, scratch := new(ConvState), new(ConvScratch)
		return layer{
			func(x Matrix) Matrix { c.Forward(state, scratch, y, x, testSequences); return y },
			func(_, dy Matrix) Matrix { c.Backward(0, state, scratch, dx, dy); return dx },
		}
	},
	"GLU": func(*Weights) layer {
		pre, y := kernel.NewMatrix(testRows, testCols), kernel.NewMatrix(testRows, testCols/2)
		return layer{
			func(x Matrix) Matrix { pre.CopyFrom(x); GLU(y, Zero, pre); return y },
			func(_, dy Matrix) Matrix { GLUBackward(pre, dy); return pre },
		}
	},
	"LSTM": func(w *Weights) layer {
		l, s, times := w.NewLSTM("l", testCols/4), new(LSTMState), []Span{{0, 5}, {5, 10}, {10, 13}, {13, testRows}}
		return layer{
			func(x Matrix) Matrix {
				l.Prepare(s, 5, testRows)
				s.Gates.CopyFrom(x)
				l.Forward(s, times)
				return s.Before
			},
			func(_, dy Matrix) Matrix { l.Backward(0, s, times, dy); return s.Gates },
		}
	},
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	for name, build := range layers {
		random, weights := rand.New(rand.NewPCG(1, 1)), NewWeights(1)
		l, x := build(weights), drawn(random, testRows, testCols)
		weights.KeepGradients(1)
		weights.Refresh()
		dy := drawn(random, testRows, l.forward(x).Cols)
		values, gradients := []Matrix{x}, []Matrix{l.backward(x, dy)}
		for _, p := range weights.Params {
			values, gradients = append(values, p.Value), append(gradients, p.Grad(0))
		}
		directions, slopes := make([]Matrix, len(values)), make([]float64, len(values))
		for i, value := range values {
			directions[i] = drawn(random, value.Rows, value.Cols)
			slopes[i] = dot(gradients[i], directions[i])
		}
		for i, value := range values {
			const h = 0.01
			moved := func(by float32) float64 {
				kernel.Blend(value, 1, value, by, directions[i])
				weights.Refresh()
				return dot(l.forward(x), dy)
			}
			if want := (moved(h) - moved(-2*h)) / (2 * h); !(math.Abs(slopes[i]-want) < 0.01*(1+math.Abs(want))) {
				t.Errorf("%s, input %d: the slope is %g, and finite differences give %g", name, i, slopes[i], want)
			}
			moved(h)
		}
	}
}

func TestConvolutionIsTheCausalSum(t *testing.T) {
	weights, x := NewWeights(1), drawn(rand.New(rand.NewPCG(1, 1)), testRows, testCols)
	l := layers["convolution"](weights)
	weights.Refresh()
	y, w, bias := l.forward(x), weights.Params[0].Value, weights.Params[1].Value
	for _, sequence := range testSequences {
		for row := sequence.From; row < sequence.To; row++ {
			want := slices.Clone(bias.Row(0))
			for from := max(sequence.From, row-5); from <= row; from++ {
				for col, value := range x.Row(from) {
					kernel.Axpy(want, value, w.Row((from-row+5)*testCols+col))
				}
			}
			if !slices.EqualFunc(y.Row(row), want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-3 }) {
				t.Errorf("row %d is %v, not %v", row, y.Row(row), want)
			}
		}
	}
}

func TestAdamFindsAMinimumAndKeepsOnlyTrainedRows(t *testing.T) {
	pool, weights := parallel.NewPool(2), NewWeights(1)
	defer pool.Close()
	table := weights.NewTable("t", []string{"idle", "trained"}, 1, 1)
	adam := NewAdam(weights, pool, 0.05, 0, 0)
	for range 500 {
		for worker, target := range []float32{2, 4} {
			table.GradRow(worker, 1)[0] = table.Value.Row(1)[0] - target
		}
		adam.Step()
	}
	later := NewWeights(2)
	moved := later.NewTable("t", []string{"trained", "idle"}, 1, 1)
	err := later.Import(weights.Export())
	if trained, idle := moved.Value.Row(0)[0], moved.Value.Row(1)[0]; err != nil || math.Abs(float64(trained)-3) > 0.01 ||
		idle != 0 {
		t.Errorf("the rows are %g and %g: %v", trained, idle, err)
	}
}
