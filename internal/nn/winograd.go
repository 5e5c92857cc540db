package nn

import (
	"math"

	"tracebook/internal/numeric/kernel"
)

// winogradPoints are where the polynomials are evaluated, besides infinity. Points near ±1 and
// their reciprocals keep the rounding error small.
var winogradPoints = []float64{0, 1, -1, 0.5, -0.5, 2, -2, 0.75, -4.0 / 3, -0.75}

// pointOne is the index of the point 1, whose plane of an output gradient is its plain sum.
const pointOne = 1

// winograd is the Toom-Cook form of a convolution: a tile of outputs is
//
//	output · ((taps · filter) ⊙ (input · rows))
//
// which takes outputs+taps-1 products where the plain sum takes outputs×taps.
type winograd struct {
	input  Matrix // points × points
	taps   Matrix // points × taps
	output Matrix // outputs × points
}

func newWinograd(outputs, taps int) winograd {
	n := outputs + taps - 1
	finite := winogradPoints[:n-1]
	w := winograd{kernel.NewMatrix(n, n), kernel.NewMatrix(n, taps), kernel.NewMatrix(outputs, n)}
	for j := range n {
		polynomial, scale := []float64{1}, 1.0 // Π(x - p) over the other points, and its value at point j
		for l, p := range finite {
			if l == j {
				continue
			}
			polynomial = append([]float64{0}, polynomial...)
			for k := range len(polynomial) - 1 {
				polynomial[k] -= p * polynomial[k+1]
			}
			if j < len(finite) {
				scale *= finite[j] - p
			}
		}
		for k, coefficient := range polynomial {
			w.input.Row(j)[k] = float32(coefficient)
		}
		if j == len(finite) { // infinity picks the highest powers
			w.taps.Row(j)[taps-1], w.output.Row(outputs - 1)[j] = 1, 1
			break
		}
		for k := range taps {
			w.taps.Row(j)[k] = float32(math.Pow(finite[j], float64(k)) / scale)
		}
		for i := range outputs {
			w.output.Row(i)[j] = float32(math.Pow(finite[j], float64(i)))
		}
	}
	return w
}
