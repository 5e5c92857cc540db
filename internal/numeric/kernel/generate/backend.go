package main

import (
	"github.com/mmcloughlin/avo/gotypes"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Every back end takes avo's operands: virtual registers, addresses and immediates.
type (
	vector  = reg.VecVirtual
	integer = reg.GPVirtual
)

// backend is the operations that the routines are described in. Operands come in the order of Go's assembler,
// with the destination last, so sub(b, a, dst) sets dst = a - b.
type backend interface {
	frame
	integerUnit
	vectorMemory
	vectorUnit
	byteUnit
}

// asm is the back end of the instruction set that is being emitted.
var asm backend

type frame interface {
	function(name string, signature *gotypes.Signature, body func())
	param(name string) gotypes.Component
	setResult(v vector) // from the first lane
	integer() integer
	vector() vector
	local() op.Op                                          // an integer that is seldom used, and may lie on the stack
	table(name string, value func(lane int) uint32) op.Mem // a read-only vector
}

type condition int

const (
	always condition = iota
	equal
	unequal
	less
	atMost
	atLeast
)

type integerUnit interface {
	label(op.LabelRef)
	jump(when condition, to op.LabelRef)
	compare(a, b op.Op)
	moveInt(from, to op.Op)
	loadInt32(from op.Mem, to integer)
	address(of op.Mem, to integer)
	clearInt(integer)
	increment(integer)
	addInt(x, to op.Op)
	subInt(x, from op.Op) // also compares the result with zero
	mulInt(by, x integer)
	shiftLeft(by op.U8, x integer)
	shiftRight(by op.U8, x integer)
}

type vectorMemory interface {
	mask(count integer) reg.Register // nil where loads and stores take no mask
	load(l lanes, from op.Mem, to vector)
	store(l lanes, v vector, to op.Mem)
	keep(l lanes, v vector)
	move(from op.Op, to vector)
	broadcast(from op.Mem, to vector)
	loadFactor(from op.Mem, to vector) // a broadcast that only addScaled may read
	storeScalar(v vector, to op.Mem)
}

// vectorUnit works on float32 lanes, or on integers where a name ends in 32. An op.Op is a vector or its address.
type vectorUnit interface {
	add(b op.Op, a, dst vector)
	sub(b op.Op, a, dst vector)
	mul(b op.Op, a, dst vector)
	div(b op.Op, a, dst vector)
	min(b op.Op, a, dst vector)
	max(b op.Op, a, dst vector)
	sqrt(vector)
	addProduct(a, b, sum vector)
	subProduct(a, b, sum vector)
	addScaled(a, factor, sum vector)
	mulAdd(c op.Op, b, a vector) vector // a·b + c; may overwrite a
	and(b op.Op, a, dst vector)
	xor(b op.Op, a, dst vector)
	add32(b op.Op, a, dst vector)
	sub32(b op.Op, a, dst vector)
	mul32(b op.Op, a, dst vector)
	shiftLeft32(by op.U8, a, dst vector)
	shiftRight32(by op.U8, a, dst vector)
	shiftSigned32(by op.U8, a, dst vector)
	round(vector) // to the nearest integer, ties to even
	toFloat(vector)
	// reduce leaves in every lane the sum, or the maximum, of them all.
	reduce(v vector, combine func(b op.Op, a, dst vector))
	// transpose takes as many rows as a vector has lanes.
	transpose(nextRow func() vector) (column func(int) vector)
}

type byteUnit interface {
	storeBytes(v vector, to op.Mem)        // one for each lane
	loadByteFactor(from op.Mem, to vector) // four inputs for addByteProducts
	// addByteProducts adds to each lane of sums[i][j] the product of row i's four inputs with the lane's four
	// weights in vector j.
	addByteProducts(sums [][]vector, weights, inputs func(int) vector)
}
