package main

import (
	"log"
	"slices"

	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// usable counts each kind's registers from zero. The linker, the platform and Go's runtime own some from R16 up.
var usable = map[reg.Kind]int{reg.KindGP: 16, reg.KindVector: 32}

// interval is the instructions over which a virtual register is live.
type interval struct {
	id          reg.ID
	first, last int
}

// allocate gives each virtual register an arm64 register's number, by linear scan. It never spills.
func allocate(function string, code []instruction) map[reg.ID]uint32 {
	numbers, freeFrom := map[reg.ID]uint32{}, map[reg.Kind][]int{}
	for kind, count := range usable {
		freeFrom[kind] = make([]int, count)
	}
	for _, live := range liveIntervals(code) {
		free := freeFrom[live.id.Kind()]
		number := slices.IndexFunc(free, func(from int) bool { return from <= live.first })
		if number < 0 {
			log.Fatalf("%s needs more registers than arm64 has", function)
		}
		numbers[live.id], free[number] = uint32(number), live.last+1
	}
	return numbers
}

// liveIntervals are in the order of their starts. A value that enters a loop stays live to the loop's end; one
// that is first mentioned inside a loop must not be carried to the next pass.
func liveIntervals(code []instruction) (intervals []*interval) {
	byID, placed := map[reg.ID]*interval{}, map[op.LabelRef]int{}
	for at, in := range code {
		if in.label != "" {
			placed[in.label] = at
		}
		for _, operand := range in.operands {
			switch operand := operand.(type) {
			case reg.Register:
				id := operand.ID()
				if byID[id] == nil {
					byID[id] = &interval{id: id, first: at}
					intervals = append(intervals, byID[id])
				}
				byID[id].last = at
			case op.LabelRef:
				top, isLoop := placed[operand]
				for _, live := range intervals {
					if isLoop && live.first < top && live.last > top {
						live.last = at
					}
				}
			}
		}
	}
	return intervals
}
