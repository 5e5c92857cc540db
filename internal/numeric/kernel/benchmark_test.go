package kernel

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

func filled(rows, cols int) Matrix {
	m := NewMatrix(rows, cols)
	for i := range m.Data {
		m.Data[i] = rand.Float32()
	}
	return m
}

// benchmark reports GFLOP/s on each path, counting an exponential or a root as one operation.
func benchmark(b *testing.B, name string, operations int, run func()) {
	EachPath(func(path string) {
		b.Run(name+"/"+path, func(b *testing.B) {
			for b.Loop() {
				run()
			}
			b.ReportMetric(float64(operations)*float64(b.N)/float64(b.Elapsed()), "GFLOP/s")
		})
	})
}

func BenchmarkProducts(b *testing.B) {
	for _, shape := range [][3]int{
		{48, 96, 64}, {256, 100, 100}, {1024, 200, 100}, {1024, 100, 200}, {512, 64, 32}, {9, 100, 9}, {8192, 320, 320},
	} {
		rows, cols, depth := shape[0], shape[1], shape[2]
		out, in, weights := filled(rows, cols), filled(rows, depth), filled(depth, cols)
		name := fmt.Sprintf("%dx%dx%d", rows, cols, depth)
		benchmark(b, "Mul/"+name, 2*rows*cols*depth, func() { Mul(out, Matrix{}, in, weights) })
		out = filled(rows, cols)
		benchmark(b, "MulT/"+name, 2*rows*cols*depth, func() { MulT(weights, Matrix{}, in, out) })
	}
}

func BenchmarkRoutines(b *testing.B) {
	const rows, cols, values = 128, 100, 128 * 100
	x, y, z, w, turned := filled(rows, cols), filled(rows, cols), filled(rows, cols), filled(rows, cols), filled(cols, rows)
	ones := filled(rows, cols)
	for i := range ones.Data {
		ones.Data[i] = 1
	}
	chosen := make([]int32, cols)
	for i := range chosen {
		chosen[i] = rand.Int32N(rows)
	}
	benchmark(b, "Transpose", values, func() { Transpose(turned, x) })
	benchmark(b, "Gather", 2*cols*cols, func() { Gather(z.Row(0), x, chosen, y.Row(0)) })
	benchmark(b, "Axpy", 2*cols, func() { Axpy(z.Row(0), 1e-3, x.Row(0)) })
	benchmark(b, "Dot", 2*cols, func() { Dot(x.Row(0), y.Row(0)) })
	benchmark(b, "Blend", 3*values, func() { Blend(z, 2, x, 3, y) })
	benchmark(b, "MulAdd", 2*values, func() { MulAdd(z, w, x, y) })
	benchmark(b, "Sigmoid", 3*values, func() { Sigmoid(z, x) })
	benchmark(b, "Gate", 5*values, func() { Gate(z, x, y, w) })
	benchmark(b, "GateBackward", 4*values, func() { GateBackward(z, w, ones) })
	benchmark(b, "Dropout", values, func() { Dropout(z, x, 0.2, 1) })
	benchmark(b, "Softmax", 6*cols, func() { Softmax(z.Row(0), x.Row(0)) })
	benchmark(b, "SoftmaxBackward", 4*cols, func() { SoftmaxBackward(z.Row(1), ones.Row(0)) })
	benchmark(b, "Adam", 14*values, func() { Adam(z, x, y, w, AdamStep{1e-3, 1, 0.9, 0.999, 1e-8}) })
}
