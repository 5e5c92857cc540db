package main

import (
	op "github.com/mmcloughlin/avo/operand"
)

// The layout of kernel.Linear8.
const tileRows, panelCols, laneBytes = 6, 64, 4

func (s *isa) quantize() {
	s.routine("quantize", "func(src Matrix, values []int8, scales []float32)", func() {
		values, scales := start("values"), start("scales")
		eachRow([]string{"src"}, func(rows []integer, columns integer) {
			largest, inverse := s.all().load(constant(1e-20)), s.all().load(constant(127))
			s.sweep(columns, func(at cursor) {
				x := at.read(rows[0])
				asm.and(bits(1<<31-1), x, x)
				asm.max(x, largest, largest)
			})
			asm.reduce(largest, asm.max)
			asm.div(largest, inverse, inverse)
			asm.div(constant(127), largest, largest)
			asm.storeScalar(largest, op.Mem{Base: scales})
			asm.addInt(op.U8(4), scales)
			from := clone(rows[0])
			whileAtLeast(clone(columns), s.lanes, func() {
				x := asm.vector()
				asm.mul(op.Mem{Base: from}, inverse, x)
				asm.round(x)
				if s.unsignedInputs {
					asm.add32(bits(128), x, x)
				}
				asm.storeBytes(x, op.Mem{Base: values})
				asm.addInt(op.U8(4*s.lanes), from)
				asm.addInt(op.U8(s.lanes), values)
			})
		})
	})
}

// product8 is the registers of an 8-bit product, at the start of a tile's rows.
type product8 struct {
	*isa
	dst, stride, values, scales, depth integer
}

func (s *isa) mul8() {
	const signature = "func(dst Matrix, values []int8, scales []float32, panel []int8, columns []float32)"
	s.routine("mul8", signature, func() {
		p := product8{s, data("dst"), inBytes(field("dst", "Stride")), start("values"), start("scales"), length("panel")}
		asm.shiftRight(op.U8(6), p.depth)                  // by panelCols
		width, left := s.registers/8, field("dst", "Rows") // so the sums take three quarters of the registers
		for _, height := range []int{tileRows, 3, 1} {
			whileAtLeast(left, height, func() {
				for column := 0; column < panelCols; column += width * s.lanes {
					p.tile(height, width, column)
				}
				for range height {
					asm.addInt(p.stride, p.dst)
					asm.addInt(p.depth, p.values)
				}
				asm.addInt(op.U8(4*height), p.scales)
			})
		}
	})
}

// tile emits so many rows by so many vectors, from a column of the panel.
func (p product8) tile(height, width, column int) {
	inColumns := func(columns integer, row, j int) op.Mem {
		return op.Mem{Base: columns, Disp: 4 * (row*panelCols + column + j*p.lanes)}
	}
	sums, columns := make([][]vector, height), start("columns")
	for i := range sums {
		for j := range width {
			if p.unsignedInputs {
				sums[i] = append(sums[i], p.all().load(inColumns(columns, 2, j)))
			} else {
				sums[i] = append(sums[i], p.zero())
			}
		}
	}
	panel, upper, lower := start("panel"), clone(p.values), asm.integer()
	asm.address(op.Mem{Base: upper, Index: p.depth, Scale: 2}, lower)
	asm.addInt(p.depth, lower)
	whileAtLeast(clone(p.depth), laneBytes, func() {
		weights := func(j int) vector { return p.all().load(inColumns(panel, 0, j)) }
		asm.addByteProducts(sums, weights, func(i int) vector {
			from, x := op.Mem{Base: []integer{upper, lower}[i/3]}, asm.vector()
			if i%3 > 0 {
				from.Index, from.Scale = p.depth, uint8(i%3)
			}
			asm.loadByteFactor(from, x)
			return x
		})
		asm.addInt(op.U32(panelCols*laneBytes), panel)
		asm.addInt(op.U8(laneBytes), upper)
		asm.addInt(op.U8(laneBytes), lower)
	})
	to := clone(p.dst)
	for i, row := range sums {
		scale := asm.vector()
		asm.broadcast(op.Mem{Base: p.scales, Disp: 4 * i}, scale)
		for j, sum := range row {
			asm.toFloat(sum)
			asm.mul(scale, sum, sum)
			sum = asm.mulAdd(inColumns(columns, 1, j), p.all().load(inColumns(columns, 0, j)), sum)
			p.all().store(sum, inColumns(to, 0, j))
		}
		asm.addInt(p.stride, to)
	}
}

// eachDot is addByteProducts for an instruction set that has a dot product of bytes.
func eachDot(sums [][]vector, weights, inputs func(int) vector, dot func(weights, inputs, sum vector)) {
	var loaded []vector
	for j := range sums[0] {
		loaded = append(loaded, weights(j))
	}
	for i, row := range sums {
		x := inputs(i)
		for j, sum := range row {
			dot(loaded[j], x, sum)
		}
	}
}
