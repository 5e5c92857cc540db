package main

import (
	op "github.com/mmcloughlin/avo/operand"
)

// The layout of kernel.Linear8.
const tileRows, panelCols, laneBytes = 6, 64, 4

// hasVNNI is true of the wider set, whose 8-bit routines run only where the CPU has that extension too.
// VNNI multiplies unsigned bytes by signed ones.
func (s *isa) hasVNNI() bool { return s.lanes == 16 }

func (s *isa) quantize() {
	s.routine("quantize", "func(src Matrix, values []int8, scales []float32)", func() {
		values, scales := start("values"), start("scales")
		eachRow([]string{"src"}, func(rows []integer, columns integer) {
			largest, inverse := s.all().load(constant(1e-20)), s.all().load(constant(127))
			s.sweep(columns, func(at cursor) {
				x := at.read(rows[0])
				asm.VANDPS(bits(1<<31-1), x, x)
				asm.VMAXPS(x, largest, largest)
			})
			s.reduce(largest, asm.VMAXPS)
			asm.VDIVPS(largest, inverse, inverse)
			asm.VDIVPS(constant(127), largest, largest)
			asm.VMOVSS(largest.AsX(), op.Mem{Base: scales})
			asm.ADDQ(op.U8(4), scales)
			from := clone(rows[0])
			whileAtLeast(clone(columns), s.lanes, func() {
				x := s.vector()
				asm.VMULPS(op.Mem{Base: from}, inverse, x)
				asm.VCVTPS2DQ(x, x)
				if s.hasVNNI() {
					asm.VPADDD(bits(128), x, x)
					asm.VPMOVDB(x, op.Mem{Base: values})
				} else {
					high := asm.XMM()
					asm.VEXTRACTI128(op.U8(1), x, high)
					asm.VPACKSSDW(high, x.AsX(), high)
					asm.VPACKSSWB(high, high, high)
					asm.VMOVQ(high, op.Mem{Base: values})
				}
				asm.ADDQ(op.U8(4*s.lanes), from)
				asm.ADDQ(op.U8(s.lanes), values)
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
		asm.SHRQ(op.U8(6), p.depth) // by panelCols
		width, left := 2, field("dst", "Rows")
		if s.hasVNNI() {
			width = 4
		}
		for _, height := range []int{tileRows, 3, 1} {
			whileAtLeast(left, height, func() {
				for column := 0; column < panelCols; column += width * s.lanes {
					p.tile(height, width, column)
				}
				for range height {
					asm.ADDQ(p.stride, p.dst)
					asm.ADDQ(p.depth, p.values)
				}
				asm.ADDQ(op.U8(4*height), p.scales)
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
			if p.hasVNNI() {
				sums[i] = append(sums[i], p.all().load(inColumns(columns, 2, j)))
			} else {
				sums[i] = append(sums[i], p.zero())
			}
		}
	}
	panel, upper, lower := start("panel"), clone(p.values), asm.GP64()
	asm.LEAQ(op.Mem{Base: upper, Index: p.depth, Scale: 2}, lower)
	asm.ADDQ(p.depth, lower)
	whileAtLeast(clone(p.depth), laneBytes, func() {
		p.accumulate(sums, func(j int) vector { return p.all().load(inColumns(panel, 0, j)) }, func(i int) vector {
			from, x := op.Mem{Base: []integer{upper, lower}[i/3]}, p.vector()
			if i%3 > 0 {
				from.Index, from.Scale = p.depth, uint8(i%3)
			}
			asm.VPBROADCASTD(from, x)
			return x
		})
		asm.ADDQ(op.U32(panelCols*laneBytes), panel)
		asm.ADDQ(op.U8(laneBytes), upper)
		asm.ADDQ(op.U8(laneBytes), lower)
	})
	to := clone(p.dst)
	for i, row := range sums {
		scale := p.vector()
		asm.VBROADCASTSS(op.Mem{Base: p.scales, Disp: 4 * i}, scale)
		for j, sum := range row {
			asm.VCVTDQ2PS(sum, sum)
			asm.VMULPS(scale, sum, sum)
			asm.VFMADD213PS(inColumns(columns, 1, j), p.all().load(inColumns(columns, 0, j)), sum)
			asm.VMOVUPS(sum, inColumns(to, 0, j))
		}
		asm.ADDQ(p.stride, to)
	}
}

// accumulate adds to each lane of sums[i][j] the product of row i's four inputs with its four weights in vector j.
func (p product8) accumulate(sums [][]vector, weights, inputs func(int) vector) {
	if p.hasVNNI() {
		var loaded []vector
		for j := range sums[0] {
			loaded = append(loaded, weights(j))
		}
		for i, row := range sums {
			x := inputs(i)
			for j, sum := range row {
				asm.VPDPBUSD(loaded[j], x, sum)
			}
		}
		return
	}
	// The weights' signs move to the inputs, so that a pair of products cannot overflow 16 bits.
	ones := p.all().load(bits(1<<16 | 1))
	for j := range sums[0] {
		signed, size := weights(j), p.vector()
		asm.VPABSB(signed, size)
		for i, row := range sums {
			x := inputs(i)
			asm.VPSIGNB(signed, x, x)
			asm.VPMADDUBSW(x, size, x)
			asm.VPMADDWD(ones, x, x)
			asm.VPADDD(x, row[j], row[j])
		}
	}
}
