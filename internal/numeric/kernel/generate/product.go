package main

import (
	op "github.com/mmcloughlin/avo/operand"
)

const (
	tallestTile = 8 // rows of a that two pointers can address
	depthUnroll = 4
)

// mul walks c in panels of a few vectors, and each panel in tiles that fill the registers.
// Nothing is packed: a is read by broadcast, so any strides do, and b's rows are read in place.
func (s *isa) mul() {
	s.routine("mul", "func(c, base, b Matrix, a []float32, rowStep, depthStep int)", func() {
		column, left := asm.AllocLocal(8), asm.AllocLocal(8)
		asm.MOVQ(op.U32(0), column)
		asm.MOVQ(field("c", "Cols"), left)

		next := newLabel()
		panelIf := func(skip func(op.Op), columns, width int) {
			end := newLabel()
			asm.CMPQ(left, op.U32(columns))
			skip(end)
			s.panel(column, width, s.all())
			asm.ADDQ(op.U32(4*width*s.lanes), column)
			asm.SUBQ(op.U32(width*s.lanes), left)
			asm.JMP(next)
			place(end)
		}
		place(next)
		// A last panel of one vector would starve the multipliers, so the one before gives it another.
		panelIf(asm.JLE, (s.widestPanel+1)*s.lanes, s.widestPanel)
		panelIf(asm.JLE, s.widestPanel*s.lanes, s.widestPanel-1)
		for width := s.widestPanel; width > 0; width-- {
			panelIf(asm.JNE, width*s.lanes, width)
		}
		done := newLabel()
		for width := s.widestPanel; width > 0; width-- {
			narrower, count := newLabel(), clone(left)
			asm.SUBQ(op.U32((width-1)*s.lanes), count)
			asm.JLE(narrower)
			s.panel(column, width, s.first(count))
			asm.JMP(done)
			place(narrower)
		}
		place(done)
	})
}

// panel emits width vectors of every row of c; last is the lanes in use of the last vector.
func (s *isa) panel(column op.Mem, width int, last lanes) {
	t := tiler{isa: s, column: column, c: data("c"), base: data("base"), a: start("a")}
	asm.ADDQ(column, t.c)
	asm.ADDQ(column, t.base)
	for range width - 1 {
		t.across = append(t.across, s.all())
	}
	t.across = append(t.across, last)

	free := s.registers - width - 1
	if last.mask != nil && s.lanes == 8 {
		free--
	}
	rows, tallest := field("c", "Rows"), min(free/width, tallestTile)
	whileAtLeast(rows, tallest, func() { t.tile(tallest, depthUnroll) })
	for height := tallest - 1; height > 0; height-- {
		whileAtLeast(rows, height, func() { t.tile(height, 1) })
	}
}

// tiler holds the pointers that move down a panel.
type tiler struct {
	*isa
	across     []lanes
	column     op.Mem
	c, base, a integer
}

func (t tiler) at(row integer, j int) op.Mem { return op.Mem{Base: row, Disp: 4 * t.lanes * j} }

func (t tiler) tile(height, unroll int) {
	sums := make([][]vector, height)
	stride := inBytes(field("base", "Stride"))
	for i := range sums {
		for j, lanes := range t.across {
			sums[i] = append(sums[i], lanes.load(t.at(t.base, j)))
		}
		asm.ADDQ(stride, t.base)
	}

	t.accumulate(sums, unroll)

	stride = inBytes(field("c", "Stride"))
	for i := range sums {
		for j, lanes := range t.across {
			lanes.store(sums[i][j], t.at(t.c, j))
		}
		asm.ADDQ(stride, t.c)
	}
}

// accumulate adds to sums the product of the next rows of a with the panel of b.
func (t tiler) accumulate(sums [][]vector, unroll int) {
	step, threeSteps := inBytes(load(asm.Param("rowStep"))), asm.GP64()
	asm.LEAQ(op.Mem{Base: step, Index: step, Scale: 2}, threeSteps)
	var fours []integer // each addresses four rows of a
	for i := range sums {
		if i%4 == 0 {
			fours = append(fours, clone(t.a))
		}
		asm.ADDQ(step, t.a)
	}
	b, bStride := data("b"), inBytes(field("b", "Stride"))
	asm.ADDQ(t.column, b)
	depth, depthStep := field("b", "Rows"), inBytes(load(asm.Param("depthStep")))

	once := func() {
		var row []vector
		for j, lanes := range t.across {
			row = append(row, lanes.load(t.at(b, j)))
		}
		for i := range sums {
			address, factor := []op.Mem{
				{}, {Index: step, Scale: 1}, {Index: step, Scale: 2}, {Index: threeSteps, Scale: 1},
			}[i%4], t.vector()
			address.Base = fours[i/4]
			asm.VBROADCASTSS(address, factor)
			for j := range row {
				asm.VFMADD231PS(row[j], factor, sums[i][j])
			}
		}
		for _, four := range fours {
			asm.ADDQ(depthStep, four)
		}
		asm.ADDQ(bStride, b)
	}
	if unroll > 1 {
		whileAtLeast(depth, unroll, func() {
			for range unroll {
				once()
			}
		})
	}
	whileAtLeast(depth, 1, once)
}

// gather keeps a run of dst in registers while it passes over the chosen rows.
func (s *isa) gather() {
	s.routine("gather", "func(dst []float32, table Matrix, rows []int32, weights []float32)", func() {
		dst, left, table, stride := start("dst"), length("dst"), data("table"), inBytes(field("table", "Stride"))
		rows, weights := start("rows"), start("weights")
		run := func(width int, lanes lanes) {
			sums := make([]vector, width)
			for j := range sums {
				sums[j] = s.zero()
			}
			i := asm.GP64()
			asm.XORQ(i, i)
			whileAtLeast(length("rows"), 1, func() {
				row, weight := asm.GP64(), s.vector()
				asm.MOVLQSX(op.Mem{Base: rows, Index: i, Scale: 4}, row)
				asm.IMULQ(stride, row)
				asm.ADDQ(table, row)
				asm.VBROADCASTSS(op.Mem{Base: weights, Index: i, Scale: 4}, weight)
				for j := range sums {
					asm.VFMADD231PS(lanes.load(op.Mem{Base: row, Disp: 4 * s.lanes * j}), weight, sums[j])
				}
				asm.INCQ(i)
			})
			for j := range sums {
				lanes.store(sums[j], op.Mem{Base: dst, Disp: 4 * s.lanes * j})
			}
			asm.ADDQ(op.U32(4*s.lanes*width), dst)
			asm.ADDQ(op.U32(4*s.lanes*width), table)
		}
		for width := 8; width > 0; width /= 2 {
			whileAtLeast(left, width*s.lanes, func() { run(width, s.all()) })
		}
		unlessZero(left, func() { run(1, s.first(left)) })
	})
}

// transposeBlock turns 8×8 values over. It serves both instruction sets.
func (s *isa) transposeBlock() {
	s.routine("transposeBlock", "func(dst *float32, dstStride int, src *float32, srcStride int)", func() {
		var rows, pairs, fours [8]vector
		src, stride := load(asm.Param("src")), inBytes(load(asm.Param("srcStride")))
		for i := range rows {
			rows[i], pairs[i], fours[i] = s.all().load(op.Mem{Base: src}), s.vector(), s.vector()
			asm.ADDQ(stride, src)
		}
		for i := 0; i < 8; i += 2 {
			asm.VUNPCKLPS(rows[i+1], rows[i], pairs[i])
			asm.VUNPCKHPS(rows[i+1], rows[i], pairs[i+1])
		}
		for i := range fours {
			pair := i/4*4 + i%4/2
			asm.VSHUFPS([]op.U8{0x44, 0xee}[i%2], pairs[pair+2], pairs[pair], fours[i])
		}
		dst, stride := load(asm.Param("dst")), inBytes(load(asm.Param("dstStride")))
		for i := range 8 {
			column := s.vector()
			asm.VPERM2F128([]op.U8{0x20, 0x31}[i/4], fours[i%4+4], fours[i%4], column)
			asm.VMOVUPS(column, op.Mem{Base: dst})
			asm.ADDQ(stride, dst)
		}
	})
}
