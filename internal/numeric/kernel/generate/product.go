package main

import (
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	tallestTile = 8 // rows of a that two pointers can address
	depthUnroll = 4
)

// mul walks c in panels of a few vectors, and each panel in tiles that fill the registers.
// Nothing is packed: a is read by broadcast, so any strides do, and b's rows are read in place.
func (s *isa) mul() {
	s.routine("mul", "func(c, base, b Matrix, a []float32, rowStep, depthStep int)", func() {
		column, left := asm.local(), asm.local()
		asm.moveInt(op.U32(0), column)
		asm.moveInt(field("c", "Cols"), left)

		next := newLabel()
		panelIf := func(skip condition, columns, width int) {
			end := newLabel()
			asm.compare(left, op.U32(columns))
			asm.jump(skip, end)
			s.panel(column, width, s.all())
			asm.addInt(op.U32(4*width*s.lanes), column)
			asm.subInt(op.U32(width*s.lanes), left)
			asm.jump(always, next)
			asm.label(end)
		}
		asm.label(next)
		// A last panel of one vector would starve the multipliers, so the one before gives it another.
		panelIf(atMost, (s.widestPanel+1)*s.lanes, s.widestPanel)
		panelIf(atMost, s.widestPanel*s.lanes, s.widestPanel-1)
		for width := s.widestPanel; width > 0; width-- {
			panelIf(unequal, width*s.lanes, width)
		}
		done := newLabel()
		for width := s.widestPanel; width > 0; width-- {
			narrower, count := newLabel(), clone(left)
			asm.subInt(op.U32((width-1)*s.lanes), count)
			asm.jump(atMost, narrower)
			s.panel(column, width, s.first(count))
			asm.jump(always, done)
			asm.label(narrower)
		}
		asm.label(done)
	})
}

// panel emits width vectors of every row of c; last is the lanes in use of the last vector.
func (s *isa) panel(column op.Op, width int, last lanes) {
	t := tiler{isa: s, column: column, c: data("c"), base: data("base"), a: start("a")}
	asm.addInt(column, t.c)
	asm.addInt(column, t.base)
	for range width - 1 {
		t.across = append(t.across, s.all())
	}
	t.across = append(t.across, last)

	free := s.registers - width - 1
	if last.mask != nil && last.mask.Kind() == reg.KindVector {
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
	column     op.Op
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
		asm.addInt(stride, t.base)
	}

	t.accumulate(sums, unroll)

	stride = inBytes(field("c", "Stride"))
	for i := range sums {
		for j, lanes := range t.across {
			lanes.store(sums[i][j], t.at(t.c, j))
		}
		asm.addInt(stride, t.c)
	}
}

// accumulate adds to sums the product of the next rows of a with the panel of b.
func (t tiler) accumulate(sums [][]vector, unroll int) {
	step, threeSteps := inBytes(load(asm.param("rowStep"))), asm.integer()
	asm.address(op.Mem{Base: step, Index: step, Scale: 2}, threeSteps)
	var fours []integer // each addresses four rows of a
	for i := range sums {
		if i%4 == 0 {
			fours = append(fours, clone(t.a))
		}
		asm.addInt(step, t.a)
	}
	b, bStride := data("b"), inBytes(field("b", "Stride"))
	asm.addInt(t.column, b)
	depth, depthStep := field("b", "Rows"), inBytes(load(asm.param("depthStep")))

	once := func() {
		var row []vector
		for j, lanes := range t.across {
			row = append(row, lanes.load(t.at(b, j)))
		}
		for i := range sums {
			address, factor := []op.Mem{
				{}, {Index: step, Scale: 1}, {Index: step, Scale: 2}, {Index: threeSteps, Scale: 1},
			}[i%4], asm.vector()
			address.Base = fours[i/4]
			asm.loadFactor(address, factor)
			for j := range row {
				asm.addScaled(row[j], factor, sums[i][j])
			}
		}
		for _, four := range fours {
			asm.addInt(depthStep, four)
		}
		asm.addInt(bStride, b)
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
			i := asm.integer()
			asm.clearInt(i)
			whileAtLeast(length("rows"), 1, func() {
				row, weight := asm.integer(), asm.vector()
				asm.loadInt32(op.Mem{Base: rows, Index: i, Scale: 4}, row)
				asm.mulInt(stride, row)
				asm.addInt(table, row)
				asm.loadFactor(op.Mem{Base: weights, Index: i, Scale: 4}, weight)
				for j := range sums {
					asm.addScaled(lanes.load(op.Mem{Base: row, Disp: 4 * s.lanes * j}), weight, sums[j])
				}
				asm.increment(i)
			})
			for j := range sums {
				lanes.store(sums[j], op.Mem{Base: dst, Disp: 4 * s.lanes * j})
			}
			asm.addInt(op.U32(4*s.lanes*width), dst)
			asm.addInt(op.U32(4*s.lanes*width), table)
		}
		for width := 8; width > 0; width /= 2 {
			whileAtLeast(left, width*s.lanes, func() { run(width, s.all()) })
		}
		unlessZero(left, func() { run(1, s.first(left)) })
	})
}

// transposeBlock turns over a square of values, one vector wide.
func (s *isa) transposeBlock() {
	s.routine("transposeBlock", "func(dst *float32, dstStride int, src *float32, srcStride int)", func() {
		src, stride := load(asm.param("src")), inBytes(load(asm.param("srcStride")))
		column := asm.transpose(func() vector {
			row := s.all().load(op.Mem{Base: src})
			asm.addInt(stride, src)
			return row
		})
		dst, stride := load(asm.param("dst")), inBytes(load(asm.param("dstStride")))
		for i := range s.lanes {
			s.all().store(column(i), op.Mem{Base: dst})
			asm.addInt(stride, dst)
		}
	})
}
