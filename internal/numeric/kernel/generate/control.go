package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/gotypes"
	op "github.com/mmcloughlin/avo/operand"
)

var labels int

func newLabel() op.LabelRef {
	labels++
	return op.LabelRef(fmt.Sprintf("l%d", labels))
}

// whileAtLeast repeats body while step can be taken from left, and takes it.
func whileAtLeast(left op.Op, step int, body func()) {
	top, end := newLabel(), newLabel()
	asm.compare(left, op.U32(step))
	asm.jump(less, end)
	asm.label(top)
	body()
	asm.subInt(op.U32(step), left)
	asm.compare(left, op.U32(step))
	asm.jump(atLeast, top)
	asm.label(end)
}

func unlessZero(value op.Op, body func()) {
	end := newLabel()
	asm.compare(value, op.U8(0))
	asm.jump(equal, end)
	body()
	asm.label(end)
}

// location is where a parameter or a result lies on the stack.
func location(c gotypes.Component) op.Mem {
	resolved, err := c.Resolve()
	if err != nil {
		panic(err)
	}
	return resolved.Addr
}

func load(c gotypes.Component) integer {
	r := asm.integer()
	asm.moveInt(location(c), r)
	return r
}

func clone(from op.Op) integer {
	r := asm.integer()
	asm.moveInt(from, r)
	return r
}

// inBytes turns a count of float32 values into bytes.
func inBytes(count integer) integer {
	asm.shiftLeft(op.U8(2), count)
	return count
}

func start(slice string) integer  { return load(asm.param(slice).Base()) }
func length(slice string) integer { return load(asm.param(slice).Len()) }
func data(matrix string) integer  { return load(asm.param(matrix).Field("Data").Base()) }

func field(matrix, name string) integer { return load(asm.param(matrix).Field(name)) }

// cursor is one vector's worth of columns, in each of the rows being swept.
type cursor struct {
	lanes
	offset integer
}

func (c cursor) read(row integer) vector { return c.load(op.Mem{Base: row, Index: c.offset, Scale: 1}) }

func (c cursor) write(v vector, row integer) {
	c.store(v, op.Mem{Base: row, Index: c.offset, Scale: 1})
}

// sweep emits body for whole vectors across columns values, then for what is left.
func (s *isa) sweep(columns integer, body func(cursor)) {
	left, offset := clone(columns), asm.integer()
	asm.clearInt(offset)
	whileAtLeast(left, s.lanes, func() {
		body(cursor{s.all(), offset})
		asm.addInt(op.U8(4*s.lanes), offset)
	})
	unlessZero(left, func() { body(cursor{s.first(left), offset}) })
}

// eachRow emits body for the rows of equally shaped matrices, which it gets in the order named.
func eachRow(matrices []string, body func(rows []integer, columns integer)) {
	rows := make([]integer, len(matrices))
	for i, name := range matrices {
		rows[i] = data(name)
	}
	columns := field(matrices[0], "Cols")
	whileAtLeast(field(matrices[0], "Rows"), 1, func() {
		body(rows, columns)
		for i, name := range matrices {
			asm.address(op.Mem{Base: rows[i], Index: field(name, "Stride"), Scale: 4}, rows[i])
		}
	})
}

// eachValue emits body for every vector of equally shaped matrices.
func (s *isa) eachValue(matrices []string, body func(at cursor, rows []integer)) {
	eachRow(matrices, func(rows []integer, columns integer) {
		s.sweep(columns, func(at cursor) { body(at, rows) })
	})
}
