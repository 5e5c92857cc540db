package main

import (
	"fmt"
	mathbits "math/bits"

	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// neon is the back end for arm64. It chooses instructions; arm64File gives them registers and prints them.
type neon struct{ *arm64File }

// Go's assembler lacks these instructions. Each is Arm's encoding with the register fields zero.
const (
	fadd       = 0x4e20d400
	fsub       = 0x4ea0d400
	fmul       = 0x6e20dc00
	fdiv       = 0x6e20fc00
	fminnm     = 0x4ea0c400
	fmaxnm     = 0x4e20c400
	fsqrt      = 0x6ea1f800
	fcvtns     = 0x4e21a800
	scvtf      = 0x4e21d800
	mul        = 0x4ea09c00
	cmgt       = 0x4ea03400
	sshr       = 0x4f000400
	sqxtnHalf  = 0x0e614800
	sqxtnByte  = 0x0e214800
	fmlaByLane = 0x4f801000
	sdotByLane = 0x4f80e000
	ldrIndexed = 0x3ce06800
	strIndexed = 0x3ca06800
)

const (
	twoVectors   = " V%d.S4, V%d.S4"
	threeVectors = " V%d.S4, V%d.S4, V%d.S4"
	threeBitwise = " V%d.B16, V%d.B16, V%d.B16"
)

func (n neon) local() op.Op       { return n.integer() }
func (n neon) setResult(v vector) { n.storeScalar(v, location(n.signature.Results().At(0))) }

func (n neon) jump(when condition, to op.LabelRef) {
	mnemonics := []string{always: "B", equal: "BEQ", unequal: "BNE", less: "BLT", atMost: "BLE", atLeast: "BGE"}
	n.emit(mnemonics[when]+" %s", to)
}

// onInteger emits an instruction whose source is a register, an immediate or a parameter.
func (n neon) onInteger(mnemonic string, from, to op.Op) {
	if op.IsRegister(from) {
		n.emit(mnemonic+" R%d, R%d", from, to)
	} else {
		n.emit(mnemonic+" %s, R%d", from.Asm(), to)
	}
}

func (n neon) compare(a, b op.Op)             { n.onInteger("CMP", b, a) }
func (n neon) moveInt(from, to op.Op)         { n.onInteger("MOVD", from, to) }
func (n neon) clearInt(r integer)             { n.emit("MOVD ZR, R%d", r) }
func (n neon) increment(r integer)            { n.addInt(op.U8(1), r) }
func (n neon) addInt(r, to op.Op)             { n.onInteger("ADD", r, to) }
func (n neon) subInt(r, from op.Op)           { n.onInteger("SUBS", r, from) }
func (n neon) mulInt(by, r integer)           { n.onInteger("MUL", by, r) }
func (n neon) shiftLeft(by op.U8, r integer)  { n.onInteger("LSL", by, r) }
func (n neon) shiftRight(by op.U8, r integer) { n.onInteger("LSR", by, r) }

func (n neon) loadInt32(from op.Mem, to integer) { n.emit("MOVW (R%d), R%d", n.pointer(from), to) }

func (n neon) address(of op.Mem, to integer) {
	base := of.Base
	if of.Index != nil {
		n.emit("ADD R%d<<%d, R%d, R%d", of.Index, mathbits.TrailingZeros8(of.Scale), base, to)
		base = to
	}
	if of.Disp != 0 || of.Index == nil {
		n.emit("ADD $%d, R%d, R%d", of.Disp, base, to)
	}
}

// pointer is a register that holds the whole address.
func (n neon) pointer(to op.Mem) reg.Register {
	if to.Index == nil && to.Disp == 0 {
		return to.Base
	}
	r := n.integer()
	n.address(to, r)
	return r
}

func isIndexed(m op.Mem) bool { return m.Index != nil && m.Scale == 1 && m.Disp == 0 }

// memory spells an address in the modes that arm64 has: a base with an offset or an index, but not both.
func (n neon) memory(m op.Mem) (format string, operands []any) {
	switch {
	case m.Base == reg.FramePointer:
		return "%s", []any{m.Asm()}
	case m.Index == nil:
		return "%d(R%d)", []any{m.Disp, m.Base}
	case isIndexed(m):
		return "(R%d)(R%d)", []any{m.Base, m.Index}
	}
	return "(R%d)", []any{n.pointer(m)}
}

// read fills the low lanes of a vector and zeroes the others: FMOVS one, FMOVD two and FMOVQ all four.
func (n neon) read(mnemonic string, from op.Mem, to vector) {
	if mnemonic == "FMOVQ" && isIndexed(from) {
		n.encode(ldrIndexed, "FMOVQ (R%[2]d)(R%[1]d), F%[3]d", from.Index, from.Base, to)
		return
	}
	format, operands := n.memory(from)
	n.emit(mnemonic+" "+format+", F%d", append(operands, to)...)
}

func (n neon) write(mnemonic string, v vector, to op.Mem) {
	if mnemonic == "FMOVQ" && isIndexed(to) {
		n.encode(strIndexed, "FMOVQ F%[3]d, (R%[2]d)(R%[1]d)", to.Index, to.Base, v)
		return
	}
	format, operands := n.memory(to)
	n.emit(mnemonic+" F%d, "+format, append([]any{v}, operands...)...)
}

// inRegister loads an operand that lies in memory, since only loads and stores can reach it.
func (n neon) inRegister(operand op.Op) vector {
	m, ok := operand.(op.Mem)
	if !ok {
		return operand.(vector)
	}
	if m.Base == reg.StaticBase {
		return n.hoisted(m)
	}
	return lanes{}.load(m)
}

func (n neon) mask(integer) reg.Register { return nil }

// partly moves one, two or three lanes. NEON has no masked loads or stores, so it branches on the count's bits.
func (n neon) partly(count integer, move func(mnemonic string), third func()) {
	end := newLabel()
	move("FMOVS")
	n.emit("TBZ $1, R%d, %s", count, end)
	move("FMOVD")
	n.emit("TBZ $0, R%d, %s", count, end)
	third()
	n.label(end)
}

func (n neon) load(l lanes, from op.Mem, to vector) {
	n.partly(l.count, func(mnemonic string) { n.read(mnemonic, from, to) }, func() {
		n.emit("VLD1 (R%d), V%d.S[2]", n.pointer(from.Offset(8)), to)
	})
}

func (n neon) store(l lanes, v vector, to op.Mem) {
	if l.count == nil {
		n.write("FMOVQ", v, to)
		return
	}
	n.partly(l.count, func(mnemonic string) { n.write(mnemonic, v, to) }, func() {
		n.emit("VST1 V%d.S[2], (R%d)", v, n.pointer(to.Offset(8)))
	})
}

func (n neon) keep(l lanes, v vector) {
	mask := n.vector()
	n.emit("VDUP R%d, V%d.S4", l.count, mask)
	n.binary(cmgt, "VCMGT", indexes(), mask, mask)
	n.and(mask, v, v)
}

func (n neon) move(from op.Op, to vector) {
	if m, ok := from.(op.Mem); ok && m.Base != reg.StaticBase {
		n.read("FMOVQ", m, to)
	} else {
		n.emit("VMOV V%d.B16, V%d.B16", n.inRegister(from), to)
	}
}

func (n neon) broadcast(from op.Mem, to vector) {
	n.read("FMOVS", from, to)
	n.emit("VDUP V%d.S[0], V%d.S4", to, to)
}

// loadFactor fills one lane, which FMLA can multiply a whole vector by.
func (n neon) loadFactor(from op.Mem, to vector) { n.read("FMOVS", from, to) }
func (n neon) storeScalar(v vector, to op.Mem)   { n.write("FMOVS", v, to) }

func (n neon) binary(encoding uint32, mnemonic string, b op.Op, a, dst vector) {
	n.encode(encoding, mnemonic+threeVectors, n.inRegister(b), a, dst)
}

func (n neon) add(b op.Op, a, dst vector)   { n.binary(fadd, "VFADD", b, a, dst) }
func (n neon) sub(b op.Op, a, dst vector)   { n.binary(fsub, "VFSUB", b, a, dst) }
func (n neon) mul(b op.Op, a, dst vector)   { n.binary(fmul, "VFMUL", b, a, dst) }
func (n neon) div(b op.Op, a, dst vector)   { n.binary(fdiv, "VFDIV", b, a, dst) }
func (n neon) min(b op.Op, a, dst vector)   { n.binary(fminnm, "VFMINNM", b, a, dst) }
func (n neon) max(b op.Op, a, dst vector)   { n.binary(fmaxnm, "VFMAXNM", b, a, dst) }
func (n neon) mul32(b op.Op, a, dst vector) { n.binary(mul, "VMUL", b, a, dst) }
func (n neon) add32(b op.Op, a, dst vector) { n.emit("VADD"+threeVectors, n.inRegister(b), a, dst) }
func (n neon) sub32(b op.Op, a, dst vector) { n.emit("VSUB"+threeVectors, n.inRegister(b), a, dst) }
func (n neon) and(b op.Op, a, dst vector)   { n.emit("VAND"+threeBitwise, n.inRegister(b), a, dst) }
func (n neon) xor(b op.Op, a, dst vector)   { n.emit("VEOR"+threeBitwise, n.inRegister(b), a, dst) }
func (n neon) addProduct(a, b, sum vector)  { n.emit("VFMLA"+threeVectors, a, b, sum) }
func (n neon) subProduct(a, b, sum vector)  { n.emit("VFMLS"+threeVectors, a, b, sum) }
func (n neon) sqrt(v vector)                { n.encode(fsqrt, "VFSQRT"+twoVectors, v, v) }
func (n neon) round(v vector)               { n.encode(fcvtns, "VFCVTNS"+twoVectors, v, v) }
func (n neon) toFloat(v vector)             { n.encode(scvtf, "VSCVTF"+twoVectors, v, v) }

func (n neon) shiftLeft32(by op.U8, a, dst vector)  { n.emit("VSHL $%d,"+twoVectors, by, a, dst) }
func (n neon) shiftRight32(by op.U8, a, dst vector) { n.emit("VUSHR $%d,"+twoVectors, by, a, dst) }

func (n neon) shiftSigned32(by op.U8, a, dst vector) {
	n.encode(sshr|(64-uint32(by))<<16, fmt.Sprintf("VSSHR $%d,", by)+twoVectors, a, dst)
}

func (n neon) addScaled(a, factor, sum vector) {
	n.encode(fmlaByLane, "VFMLA V%d.S[0],"+twoVectors, factor, a, sum)
}

func (n neon) mulAdd(c op.Op, b, a vector) vector {
	sum := n.vector()
	n.move(c, sum)
	n.addProduct(a, b, sum)
	return sum
}

func (n neon) reduce(v vector, combine func(b op.Op, a, dst vector)) {
	other := n.vector()
	n.emit("VEXT $8,"+threeBitwise, v, v, other)
	combine(other, v, v)
	n.emit("VREV64"+twoVectors, v, other)
	combine(other, v, v)
}

// transpose interleaves the rows twice.
func (n neon) transpose(nextRow func() vector) func(int) vector {
	zip := func(from []vector, i int) vector {
		v := n.vector()
		n.emit("VZIP%d"+threeVectors, 1+i%2, from[i/2+2], from[i/2], v)
		return v
	}
	rows := []vector{nextRow(), nextRow(), nextRow(), nextRow()}
	pairs := []vector{zip(rows, 0), zip(rows, 1), zip(rows, 2), zip(rows, 3)}
	return func(i int) vector { return zip(pairs, i) }
}

func (n neon) storeBytes(v vector, to op.Mem) {
	narrow := n.vector()
	n.encode(sqxtnHalf, "VSQXTN V%d.S4, V%d.H4", v, narrow)
	n.encode(sqxtnByte, "VSQXTN V%d.H8, V%d.B8", narrow, narrow)
	n.storeScalar(narrow, to)
}

func (n neon) loadByteFactor(from op.Mem, to vector) { n.loadFactor(from, to) }

func (n neon) addByteProducts(sums [][]vector, weights, inputs func(int) vector) {
	eachDot(sums, weights, inputs, func(weights, inputs, sum vector) {
		n.encode(sdotByLane, "VSDOT V%d.B4[0], V%d.B16, V%d.S4", inputs, weights, sum)
	})
}
