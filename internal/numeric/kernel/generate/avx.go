package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx is the back end for AVX2 and AVX-512, through avo.
type avx struct {
	*build.Context
	tables map[string]op.Mem
	wide   bool // AVX-512, whose 8-bit routines run only where the CPU has VNNI too
}

func (x avx) function(name string, signature *gotypes.Signature, body func()) {
	x.Function(name)
	x.Attributes(attr.NOSPLIT)
	x.Pragma("noescape")
	x.Signature(signature)
	body()
	x.VZEROUPPER()
	x.RET()
}

func (x avx) param(name string) gotypes.Component { return x.Param(name) }
func (x avx) setResult(v vector)                  { x.Store(v.AsX(), x.ReturnIndex(0)) }
func (x avx) integer() integer                    { return x.GP64() }
func (x avx) local() op.Op                        { return x.AllocLocal(8) }

func (x avx) vector() vector {
	if x.wide {
		return x.ZMM()
	}
	return x.YMM()
}

// table has 16 lanes, so that both widths can share it.
func (x avx) table(name string, value func(lane int) uint32) op.Mem {
	if _, ok := x.tables[name]; !ok {
		x.tables[name] = x.StaticGlobal(name)
		x.DataAttributes(attr.RODATA | attr.NOPTR)
		for lane := 0; lane < 16; lane += 2 {
			x.AddDatum(4*lane, op.U64(uint64(value(lane+1))<<32|uint64(value(lane))))
		}
	}
	return x.tables[name]
}

func (x avx) jump(when condition, to op.LabelRef) {
	[]func(op.Op){always: x.JMP, equal: x.JEQ, unequal: x.JNE, less: x.JLT, atMost: x.JLE, atLeast: x.JGE}[when](to)
}

func (x avx) label(l op.LabelRef)               { x.Label(string(l)) }
func (x avx) compare(a, b op.Op)                { x.CMPQ(a, b) }
func (x avx) moveInt(from, to op.Op)            { x.MOVQ(from, to) }
func (x avx) loadInt32(from op.Mem, to integer) { x.MOVLQSX(from, to) }
func (x avx) address(of op.Mem, to integer)     { x.LEAQ(of, to) }
func (x avx) clearInt(r integer)                { x.XORQ(r, r) }
func (x avx) increment(r integer)               { x.INCQ(r) }
func (x avx) addInt(r, to op.Op)                { x.ADDQ(r, to) }
func (x avx) subInt(r, from op.Op)              { x.SUBQ(r, from) }
func (x avx) mulInt(by, r integer)              { x.IMULQ(by, r) }
func (x avx) shiftLeft(by op.U8, r integer)     { x.SHLQ(by, r) }
func (x avx) shiftRight(by op.U8, r integer)    { x.SHRQ(by, r) }

func (x avx) mask(count integer) reg.Register {
	counts := x.vector()
	if !x.wide {
		x.VMOVD(count.As32(), counts.AsX())
		x.VPBROADCASTD(counts.AsX(), counts)
		x.VPCMPGTD(indexes(), counts, counts)
		return counts
	}
	mask := x.K()
	x.VPBROADCASTD(count.As32(), counts)
	x.VPCMPGTD(indexes(), counts, mask)
	return mask
}

func (x avx) load(l lanes, from op.Mem, to vector) {
	if x.wide {
		x.VMOVUPS_Z(from, l.mask, to)
	} else {
		x.VMASKMOVPS(from, l.mask, to)
	}
}

func (x avx) store(l lanes, v vector, to op.Mem) {
	switch {
	case l.count == nil:
		x.VMOVUPS(v, to)
	case x.wide:
		x.VMOVUPS(v, l.mask, to)
	default: // masked stores are slow on AMD, and half a vector is the common case
		half, end := newLabel(), newLabel()
		x.CMPQ(l.count, op.U8(4))
		x.JEQ(half)
		x.VMASKMOVPS(v, l.mask, to)
		x.JMP(end)
		x.label(half)
		x.VMOVUPS(v.AsX(), to)
		x.label(end)
	}
}

func (x avx) keep(l lanes, v vector) {
	if x.wide {
		x.VMOVAPS_Z(v, l.mask, v)
	} else {
		x.VANDPS(l.mask, v, v)
	}
}

func (x avx) move(from op.Op, to vector) {
	if op.IsMem(from) {
		x.VMOVUPS(from, to)
	} else {
		x.VMOVAPS(from, to)
	}
}

func (x avx) broadcast(from op.Mem, to vector)  { x.VBROADCASTSS(from, to) }
func (x avx) loadFactor(from op.Mem, to vector) { x.VBROADCASTSS(from, to) }
func (x avx) storeScalar(v vector, to op.Mem)   { x.VMOVSS(v.AsX(), to) }

func (x avx) add(b op.Op, a, dst vector)            { x.VADDPS(b, a, dst) }
func (x avx) sub(b op.Op, a, dst vector)            { x.VSUBPS(b, a, dst) }
func (x avx) mul(b op.Op, a, dst vector)            { x.VMULPS(b, a, dst) }
func (x avx) div(b op.Op, a, dst vector)            { x.VDIVPS(b, a, dst) }
func (x avx) min(b op.Op, a, dst vector)            { x.VMINPS(b, a, dst) }
func (x avx) max(b op.Op, a, dst vector)            { x.VMAXPS(b, a, dst) }
func (x avx) sqrt(v vector)                         { x.VSQRTPS(v, v) }
func (x avx) addProduct(a, b, sum vector)           { x.VFMADD231PS(a, b, sum) }
func (x avx) subProduct(a, b, sum vector)           { x.VFNMADD231PS(a, b, sum) }
func (x avx) addScaled(a, factor, sum vector)       { x.VFMADD231PS(a, factor, sum) }
func (x avx) and(b op.Op, a, dst vector)            { x.VANDPS(b, a, dst) }
func (x avx) xor(b op.Op, a, dst vector)            { x.VXORPS(b, a, dst) }
func (x avx) add32(b op.Op, a, dst vector)          { x.VPADDD(b, a, dst) }
func (x avx) sub32(b op.Op, a, dst vector)          { x.VPSUBD(b, a, dst) }
func (x avx) mul32(b op.Op, a, dst vector)          { x.VPMULLD(b, a, dst) }
func (x avx) shiftLeft32(by op.U8, a, dst vector)   { x.VPSLLD(by, a, dst) }
func (x avx) shiftRight32(by op.U8, a, dst vector)  { x.VPSRLD(by, a, dst) }
func (x avx) shiftSigned32(by op.U8, a, dst vector) { x.VPSRAD(by, a, dst) }
func (x avx) round(v vector)                        { x.VCVTPS2DQ(v, v) }
func (x avx) toFloat(v vector)                      { x.VCVTDQ2PS(v, v) }

func (x avx) mulAdd(c op.Op, b, a vector) vector {
	x.VFMADD213PS(c, b, a)
	return a
}

func (x avx) reduce(v vector, combine func(b op.Op, a, dst vector)) {
	other := x.vector()
	if x.wide {
		x.VSHUFF32X4(op.U8(0x4e), v, v, other)
		combine(other, v, v)
		x.VSHUFF32X4(op.U8(0xb1), v, v, other)
	} else {
		x.VPERM2F128(op.U8(1), v, v, other)
	}
	combine(other, v, v)
	for _, order := range []op.U8{0x4e, 0xb1} {
		x.VPERMILPS(order, v, other)
		combine(other, v, v)
	}
}

// transpose is for AVX2, whose routine serves AVX-512 too.
func (x avx) transpose(nextRow func() vector) func(int) vector {
	var rows, pairs, fours [8]vector
	for i := range rows {
		rows[i], pairs[i], fours[i] = nextRow(), x.vector(), x.vector()
	}
	for i := 0; i < 8; i += 2 {
		x.VUNPCKLPS(rows[i+1], rows[i], pairs[i])
		x.VUNPCKHPS(rows[i+1], rows[i], pairs[i+1])
	}
	for i := range fours {
		pair := i/4*4 + i%4/2
		x.VSHUFPS([]op.U8{0x44, 0xee}[i%2], pairs[pair+2], pairs[pair], fours[i])
	}
	return func(i int) vector {
		column := x.vector()
		x.VPERM2F128([]op.U8{0x20, 0x31}[i/4], fours[i%4+4], fours[i%4], column)
		return column
	}
}

func (x avx) storeBytes(v vector, to op.Mem) {
	if x.wide {
		x.VPMOVDB(v, to)
		return
	}
	high := x.XMM()
	x.VEXTRACTI128(op.U8(1), v, high)
	x.VPACKSSDW(high, v.AsX(), high)
	x.VPACKSSWB(high, high, high)
	x.VMOVQ(high, to)
}

func (x avx) loadByteFactor(from op.Mem, to vector) { x.VPBROADCASTD(from, to) }

func (x avx) addByteProducts(sums [][]vector, weights, inputs func(int) vector) {
	if x.wide {
		eachDot(sums, weights, inputs, func(weights, inputs, sum vector) { x.VPDPBUSD(weights, inputs, sum) })
		return
	}
	// The weights' signs move to the inputs, so that a pair of products cannot overflow 16 bits.
	ones := lanes{}.load(bits(1<<16 | 1))
	for j := range sums[0] {
		signed, size := weights(j), x.vector()
		x.VPABSB(signed, size)
		for i, row := range sums {
			v := inputs(i)
			x.VPSIGNB(signed, v, v)
			x.VPMADDUBSW(v, size, v)
			x.VPMADDWD(ones, v, v)
			x.VPADDD(v, row[j], row[j])
		}
	}
}
