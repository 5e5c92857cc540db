package ckt

import (
	"math"
	"slices"

	"tracebook/internal/nn"
	"tracebook/models/tracing"
)

// history is what one window's steps attend to: the student's distinct interactions, as keys.
// Right ones lie leftward from the middle and wrong ones rightward, each in order of first
// appearance, so what a step can see is one span.
type history struct {
	middle  int
	members nn.Span // its keys, in histories.members
	steps   nn.Span // its rows
	weights int     // where its attention weights start
}

// histories are those of one pass's windows.
type histories struct {
	isFading bool // whether an attempt counts for less as it ages

	all     []history
	members []tracing.Step // every window's keys, end to end
	keys    []int          // for each opening tally that counts, and each step, its key
	visible []nn.Span      // by row
	weights []float32

	seen interactionSet

	// Of the window being counted.
	counts []float64 // by key
	bias   []float32 // their logarithms
	next   int       // in keys
	latest float64   // what the next step counts for
}

func (h *histories) weight(tally tracing.Tally) float64 {
	if h.isFading {
		return float64(tally.Recent)
	}
	return float64(tally.Count)
}

func (h *histories) list(p *tracing.Packed) {
	h.all, h.members, h.keys, h.visible, h.weights = h.all[:0], h.members[:0], h.keys[:0], h.visible[:0], h.weights[:0]
	h.next = 0
	for i, window := range p.Windows {
		h.seen.reset(p.Catalog)
		firstKey := len(h.keys)
		see := func(step tracing.Step) {
			h.seen.add(step)
			h.keys = append(h.keys, [2]int{-1 - h.seen.place(step), h.seen.place(step)}[outcome(step)])
		}
		for _, tally := range window.Opening {
			if h.weight(tally) > 0 {
				see(tally.Step)
			}
		}
		for t := range window.Steps {
			if t > 0 {
				see(window.Steps[t-1])
			}
			h.visible = append(h.visible, nn.Span{From: -len(h.seen.members[right]), To: len(h.seen.members[wrong])})
		}

		// So far, keys are counted from the middle.
		own := history{
			len(h.seen.members[right]), nn.Span{From: len(h.members), To: len(h.members) + h.seen.size()}, p.Spans[i],
			len(h.weights),
		}
		for k := firstKey; k < len(h.keys); k++ {
			h.keys[k] += own.middle
		}
		for t := own.steps.From; t < own.steps.To; t++ {
			h.visible[t].From, h.visible[t].To = h.visible[t].From+own.middle, h.visible[t].To+own.middle
		}
		slices.Reverse(h.seen.members[right])
		h.members = append(append(h.members, h.seen.members[right]...), h.seen.members[wrong]...)
		size := len(window.Steps) * weightStride(h.seen.size())
		h.all, h.weights = append(h.all, own), slices.Grow(h.weights, size)[:len(h.weights)+size]
	}
}

// weightStride rounds up to a cache line.
func weightStride(keys int) int { return (keys + 15) &^ 15 }

var growth = math.Exp(tracing.RecencyRate)

// open starts to count a window; call it for each in turn.
func (h *histories) open(window *tracing.Window, keys int) {
	h.counts, h.bias, h.latest = slices.Grow(h.counts[:0], keys)[:keys], slices.Grow(h.bias[:0], keys)[:keys], 1
	clear(h.counts)
	for _, tally := range window.Opening {
		if h.weight(tally) > 0 {
			h.count(h.weight(tally))
		}
	}
}

// before returns the logarithms as they are before step t; call it for each step in turn.
func (h *histories) before(t int) []float32 {
	if t > 0 {
		h.count(h.latest)
		if h.isFading {
			h.latest *= growth // a softmax sees only ratios, so the old counts need not shrink
		}
	}
	return h.bias
}

func (h *histories) count(times float64) {
	key := h.keys[h.next]
	h.counts[key], h.next = h.counts[key]+times, h.next+1
	h.bias[key] = float32(math.Log(h.counts[key]))
}
