package main

import (
	"fmt"
	"go/types"
	"math"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/gotypes"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// isa is an instruction set. Only this file knows how the two differ.
type isa struct {
	name        string
	lanes       int // float32 values in a vector
	registers   int
	widestPanel int // vectors across a tile of a matrix product
	kernel      *types.Package
}

type (
	vector  = reg.VecVirtual
	integer = reg.GPVirtual
)

func (s *isa) vector() vector {
	if s.lanes == 8 {
		return asm.YMM()
	}
	return asm.ZMM()
}

func (s *isa) zero() vector {
	v := s.vector()
	asm.VXORPS(v, v, v)
	return v
}

func (s *isa) broadcast(scalar gotypes.Component) vector {
	resolved, err := scalar.Resolve()
	if err != nil {
		panic(err)
	}
	v := s.vector()
	asm.VBROADCASTSS(resolved.Addr, v)
	return v
}

// reduce leaves in every lane the sum, or the maximum, of them all.
func (s *isa) reduce(v vector, combine func(...op.Op)) {
	other := s.vector()
	if s.lanes == 8 {
		asm.VPERM2F128(op.U8(1), v, v, other)
	} else {
		asm.VSHUFF32X4(op.U8(0x4e), v, v, other)
		combine(other, v, v)
		asm.VSHUFF32X4(op.U8(0xb1), v, v, other)
	}
	combine(other, v, v)
	for _, order := range []op.U8{0x4e, 0xb1} {
		asm.VPERMILPS(order, v, other)
		combine(other, v, v)
	}
}

// lanes says which lanes of a vector are in use: all of them, or the first count.
type lanes struct {
	*isa
	mask  reg.Register // nil for all
	count integer
}

func (s *isa) all() lanes { return lanes{isa: s} }

// first selects count lanes, from 1 to all of them.
func (s *isa) first(count integer) lanes {
	counts, indexes := s.vector(), table("indexes", func(lane int) uint32 { return uint32(lane) })
	if s.lanes == 8 {
		asm.VMOVD(count.As32(), counts.AsX())
		asm.VPBROADCASTD(counts.AsX(), counts)
		asm.VPCMPGTD(indexes, counts, counts)
		return lanes{s, counts, count}
	}
	mask := asm.K()
	asm.VPBROADCASTD(count.As32(), counts)
	asm.VPCMPGTD(indexes, counts, mask)
	return lanes{s, mask, count}
}

// load reads the lanes in use and zeroes the others.
func (l lanes) load(from op.Mem) vector {
	v := l.vector()
	switch {
	case l.mask == nil:
		asm.VMOVUPS(from, v)
	case l.lanes == 8:
		asm.VMASKMOVPS(from, l.mask, v)
	default:
		asm.VMOVUPS_Z(from, l.mask, v)
	}
	return v
}

func (l lanes) store(v vector, to op.Mem) {
	switch {
	case l.mask == nil:
		asm.VMOVUPS(v, to)
	case l.lanes == 8: // masked stores are slow on AMD, and half a vector is the common case
		asm.CMPQ(l.count, op.U8(4))
		either(asm.JEQ, func() { asm.VMOVUPS(v.AsX(), to) }, func() { asm.VMASKMOVPS(v, l.mask, to) })
	default:
		asm.VMOVUPS(v, l.mask, to)
	}
}

// keep zeroes the lanes that are not in use.
func (l lanes) keep(v vector) {
	switch {
	case l.mask == nil:
	case l.lanes == 8:
		asm.VANDPS(l.mask, v, v)
	default:
		asm.VMOVAPS_Z(v, l.mask, v)
	}
}

var tables = map[string]op.Mem{}

// table is a read-only vector as wide as the widest set.
func table(name string, value func(lane int) uint32) op.Mem {
	if _, ok := tables[name]; !ok {
		tables[name] = asm.StaticGlobal(name)
		asm.DataAttributes(attr.RODATA | attr.NOPTR)
		for lane := 0; lane < 16; lane += 2 {
			asm.AddDatum(4*lane, op.U64(uint64(value(lane+1))<<32|uint64(value(lane))))
		}
	}
	return tables[name]
}

func bits(value uint32) op.Mem {
	return table(fmt.Sprintf("all%08x", value), func(int) uint32 { return value })
}

func constant(value float64) op.Mem { return bits(math.Float32bits(float32(value))) }
