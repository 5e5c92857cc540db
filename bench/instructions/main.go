// Instructions calls each kernel once on each path, for the script count to trace under emulation.
package main

import (
	"fmt"
	"math/rand/v2"
	"os"

	"tracebook/internal/numeric/kernel"
)

var random = rand.New(rand.NewPCG(1, 1))

func filled(rows, cols int) kernel.Matrix {
	m := kernel.NewMatrix(rows, cols)
	for i := range m.Data {
		m.Data[i] = random.Float32()
	}
	return m
}

// trace marks each call on standard error, where the emulator's log goes too.
func trace(name string, call func()) {
	kernel.EachPath(func(path string) {
		fmt.Fprintf(os.Stderr, "\nbegin %s %s\n", name, path)
		call()
		fmt.Fprint(os.Stderr, "\nend\n")
	})
}

func main() {
	for _, shape := range [][3]int{{48, 96, 64}, {25, 50, 50}, {9, 9, 100}} {
		rows, cols, depth := shape[0], shape[1], shape[2]
		c, a, b := filled(rows, cols), filled(rows, depth), filled(depth, cols)
		trace(fmt.Sprintf("Mul/%dx%dx%d", rows, cols, depth), func() { kernel.Mul(c, kernel.Matrix{}, a, b) })
	}

	const rows, cols = 16, 100
	x, y, z, w := filled(rows, cols), filled(rows, cols), filled(rows, cols), filled(rows, cols)
	turned, chosen := filled(cols, rows), make([]int32, rows)
	step := kernel.AdamStep{Rate: 1e-3, Keep: 1, Beta1: 0.9, Beta2: 0.999, Epsilon: 1e-8}
	trace("Transpose", func() { kernel.Transpose(turned, x) })
	trace("Gather", func() { kernel.Gather(z.Row(0), x, chosen, y.Row(0)) })
	trace("Axpy", func() { kernel.Axpy(z.Row(0), 1e-3, x.Row(0)) })
	trace("Dot", func() { kernel.Dot(x.Row(0), y.Row(0)) })
	trace("Blend", func() { kernel.Blend(z, 2, x, 3, y) })
	trace("MulAdd", func() { kernel.MulAdd(z, w, x, y) })
	trace("Dropout", func() { kernel.Dropout(z, x, 0.2, 1) })
	trace("Adam", func() { kernel.Adam(z, x, y, w, step) })
	trace("Sigmoid", func() { kernel.Sigmoid(z, x) })
	trace("GELU", func() { kernel.GELU(z) })
	trace("Gate", func() { kernel.Gate(z, x, y, w) })
	trace("GateBackward", func() { kernel.GateBackward(z, w, x) })
	trace("Softmax", func() { kernel.Softmax(z.Row(0), x.Row(0)) })
	trace("SoftmaxBackward", func() { kernel.SoftmaxBackward(z.Row(1), z.Row(0)) })

	var rounded kernel.Quantized
	in, out, layer := filled(12, 128), filled(12, 64), kernel.NewLinear8(filled(64, 128), filled(1, 64).Row(0))
	rounded.From(in) // allocates
	trace("Linear8", func() {
		rounded.From(in)
		layer.Apply(out, &rounded)
	})
}
