package kernel

//go:generate go run ./generate -out vector_amd64.s -stubs vector_amd64.go -pkg kernel

// path is every routine in one instruction set.
type path struct {
	name            string
	mul             func(c, base, b Matrix, a []float32, rowStep, depthStep int)
	transpose       func(dst, src Matrix)
	gather          func(dst []float32, table Matrix, rows []int32, weights []float32)
	axpy            func(y []float32, a float32, x []float32)
	dot             func(x, y []float32) float32
	blend           func(dst Matrix, a float32, x Matrix, b float32, y Matrix)
	mulAdd          func(dst, base, x, y Matrix)
	sigmoid         func(dst, src Matrix)
	gate            func(dst, base, values, gates Matrix)
	gateBackward    func(values, gates, gradient Matrix)
	dropout         func(dst, src Matrix, seed, threshold uint32, scale float32)
	softmax         func(scores, bias []float32)
	softmaxBackward func(gradient, weights []float32)
	adam            func(weights, mean, square, gradient Matrix, step AdamStep)
	gelu            func(m Matrix)
	int8Path
}

// int8Path is the 8-bit routines. Quantize gives what mul8 reads, which with VNNI is not signed.
type int8Path struct {
	quantize, quantizeSigned func(src Matrix, values []int8, scales []float32)
	mul8                     func(dst Matrix, values []int8, scales []float32, panel []int8, columns []float32)
}

var portable = path{
	"portable", mulPortable, transposePortable, gatherPortable, axpyPortable, dotPortable, blendPortable, mulAddPortable,
	sigmoidPortable, gatePortable, gateBackwardPortable, dropoutPortable, softmaxPortable, softmaxBackwardPortable,
	adamPortable, geluPortable, int8Path{quantizePortable, quantizePortable, mul8Portable},
}

// paths are those that this CPU can run, fastest first.
var paths = append(vectorPaths(), portable)

var active = paths[0]

// Path names the instruction set in use.
func Path() string { return active.name }

// EachPath calls test once with each path that this CPU can run in use. Nothing else may be
// using the package meanwhile.
func EachPath(test func(name string)) {
	defer func() { active = paths[0] }()
	for _, active = range paths {
		test(active.name)
	}
}
