package main

import (
	"fmt"
	"go/types"
	"log"
	"math"

	"github.com/mmcloughlin/avo/gotypes"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// isa is what a routine's description may know of an instruction set. The rest is in its backend.
type isa struct {
	name           string
	lanes          int // float32 values in a vector
	registers      int
	widestPanel    int  // vectors across a tile of a matrix product
	unsignedInputs bool // the 8-bit product multiplies unsigned bytes by signed ones, as VNNI does
	kernel         *types.Package
}

// routine emits one function, named for the instruction set.
func (s *isa) routine(name, signature string, body func()) {
	parsed, err := gotypes.ParseSignatureInPackage(s.kernel, signature)
	if err != nil {
		log.Fatal(err)
	}
	asm.function(name+s.name, parsed, body)
}

func (s *isa) zero() vector {
	v := asm.vector()
	asm.xor(v, v, v)
	return v
}

func (s *isa) broadcast(scalar gotypes.Component) vector {
	v := asm.vector()
	asm.broadcast(location(scalar), v)
	return v
}

// lanes says which lanes of a vector are in use: all of them, or the first count.
type lanes struct {
	count integer // nil for all
	mask  reg.Register
}

func (s *isa) all() lanes { return lanes{} }

// first selects count lanes: at least one, and fewer than all.
func (s *isa) first(count integer) lanes { return lanes{count, asm.mask(count)} }

// load reads the lanes in use and zeroes the others.
func (l lanes) load(from op.Mem) vector {
	v := asm.vector()
	if l.count == nil {
		asm.move(from, v)
	} else {
		asm.load(l, from, v)
	}
	return v
}

func (l lanes) store(v vector, to op.Mem) { asm.store(l, v, to) }

// keep zeroes the lanes that are not in use.
func (l lanes) keep(v vector) {
	if l.count != nil {
		asm.keep(l, v)
	}
}

func indexes() op.Mem { return asm.table("indexes", func(lane int) uint32 { return uint32(lane) }) }

func bits(value uint32) op.Mem {
	return asm.table(fmt.Sprintf("all%08x", value), func(int) uint32 { return value })
}

func constant(value float64) op.Mem { return bits(math.Float32bits(float32(value))) }
