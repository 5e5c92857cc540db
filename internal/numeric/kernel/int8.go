package kernel

import (
	"encoding/binary"
	"math"
	"unsafe"
)

// An 8-bit product is made a panel of columns at a time. Within a panel, each column's weights
// stand four together, which is what one lane multiplies at a time.
const PanelCols, laneBytes = 64, 4

// Quantized is a matrix in 8 bits, with a scale for each row. It serves the path that made it.
type Quantized struct {
	rows, cols int
	values     []int8
	scales     []float32
}

// From rounds src, whose width must be a multiple of PanelCols. It allocates only to grow.
func (q *Quantized) From(src Matrix) {
	src.require(src.Rows, src.Cols/PanelCols*PanelCols)
	q.rows, q.cols = src.Rows, src.Cols
	if len(q.values) < q.rows*q.cols || len(q.scales) < q.rows {
		q.values, q.scales = make([]int8, 2*q.rows*q.cols), make([]float32, 2*q.rows)
	}
	active.quantize(src, q.values, q.scales)
}

func quantizePortable(src Matrix, values []int8, scales []float32) {
	for i := range src.Rows {
		largest := float32(1e-20)
		for _, v := range src.Row(i) {
			if v = math.Float32frombits(math.Float32bits(v) &^ (1 << 31)); v > largest {
				largest = v
			}
		}
		scales[i] = largest / 127
		inverse := 127 / largest
		for j, v := range src.Row(i) {
			values[i*src.Cols+j] = int8(math.RoundToEven(float64(v * inverse)))
		}
	}
}

// Linear8 is a linear layer with 8-bit weights. It serves any path, and several goroutines.
type Linear8 struct {
	Inputs, Outputs int
	panels          []int8
	// For each panel, three rows: the columns' scales, their biases, and the bits of -128 times their sums.
	// The last cancels the 128 that VNNI needs added to every input.
	columns []float32
}

// NewLinear8 takes outputs × inputs weights. Both sizes must be multiples of PanelCols.
func NewLinear8(weights Matrix, bias []float32) *Linear8 {
	weights.require(len(bias)/PanelCols*PanelCols, weights.Cols/PanelCols*PanelCols)
	l := &Linear8{Inputs: weights.Cols, Outputs: weights.Rows, columns: make([]float32, 3*weights.Rows)}
	aligned := NewMatrix(1, l.Inputs*l.Outputs/laneBytes).Data
	panels := unsafe.Slice((*byte)(unsafe.Pointer(&aligned[0])), l.Inputs*l.Outputs)
	l.panels = unsafe.Slice((*int8)(unsafe.Pointer(&aligned[0])), len(panels))
	row := make([]int8, l.Inputs)
	for j := range l.Outputs {
		panel, lane := j/PanelCols, j%PanelCols
		own := l.columns[3*PanelCols*panel+lane:]
		active.quantizeSigned(weights.Slice(j, j+1), row, own)
		var sum int32
		for k := 0; k < l.Inputs; k += laneBytes {
			a, b, c, d := row[k], row[k+1], row[k+2], row[k+3]
			sum += int32(a) + int32(b) + int32(c) + int32(d)
			binary.LittleEndian.PutUint32(panels[(panel*l.Inputs+k)*PanelCols+lane*laneBytes:],
				uint32(uint8(a))|uint32(uint8(b))<<8|uint32(uint8(c))<<16|uint32(uint8(d))<<24)
		}
		own[PanelCols], own[2*PanelCols] = bias[j], math.Float32frombits(uint32(-128*sum))
	}
	return l
}

// Apply sets dst = src·weightsᵀ + bias. The sums are exact, so a row's result depends on no other row.
func (l *Linear8) Apply(dst Matrix, src *Quantized) {
	dst.require(src.rows, l.Outputs)
	if src.cols != l.Inputs {
		panic("kernel: a matrix has the wrong shape")
	}
	for j := 0; j < l.Outputs; j += PanelCols {
		active.mul8(dst.Columns(j, j+PanelCols), src.values, src.scales,
			l.panels[j*l.Inputs:][:PanelCols*l.Inputs], l.columns[3*j:])
	}
}

func mul8Portable(dst Matrix, values []int8, scales []float32, panel []int8, columns []float32) {
	depth := len(panel) / PanelCols
	for i := range dst.Rows {
		var sums [PanelCols]int32
		for k := 0; k < depth; k += laneBytes {
			a, w := (*[laneBytes]int8)(values[i*depth+k:]), (*[PanelCols * laneBytes]int8)(panel[k*PanelCols:])
			for j := range sums {
				sums[j] += int32(a[0])*int32(w[4*j]) + int32(a[1])*int32(w[4*j+1]) +
					int32(a[2])*int32(w[4*j+2]) + int32(a[3])*int32(w[4*j+3])
			}
		}
		for j, sum := range sums {
			dst.Row(i)[j] = float32(sum)*scales[i]*columns[j] + columns[PanelCols+j]
		}
	}
}
