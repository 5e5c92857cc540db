package dkt

import (
	"cmp"
	"slices"

	"tracebook/internal/nn"
	"tracebook/models/tracing/recurrent"
)

// schedule puts a chain's rows in the order that nn.LSTM wants. A place in that order is a slot.
type schedule struct {
	rows      []int     // by slot
	slots     []int     // by row, unless it is skipped
	times     []nn.Span // of slots
	sequences []nn.Span // of unskipped, longest first
	unskipped []int
}

func (s *schedule) arrange(sources []int) {
	s.unskipped, s.sequences = s.unskipped[:0], s.sequences[:0]
	for row, source := range sources {
		if source == recurrent.Fresh || source == recurrent.Carried {
			s.sequences = append(s.sequences, nn.Span{From: len(s.unskipped)})
		}
		if source != recurrent.Skipped {
			s.unskipped = append(s.unskipped, row)
			s.sequences[len(s.sequences)-1].To = len(s.unskipped)
		}
	}
	slices.SortStableFunc(s.sequences, func(a, b nn.Span) int { return cmp.Compare(b.To-b.From, a.To-a.From) })

	s.rows, s.times, s.slots = s.rows[:0], s.times[:0], slices.Grow(s.slots[:0], len(sources))[:len(sources)]
	for t := 0; len(s.rows) < len(s.unskipped); t++ {
		from := len(s.rows)
		for _, sequence := range s.sequences {
			if sequence.From+t >= sequence.To {
				break
			}
			row := s.unskipped[sequence.From+t]
			s.slots[row], s.rows = len(s.rows), append(s.rows, row)
		}
		s.times = append(s.times, nn.Span{From: from, To: len(s.rows)})
	}
}

// first is the sequence that the chain begins with.
func (s *schedule) first() int {
	return slices.IndexFunc(s.sequences, func(sequence nn.Span) bool { return sequence.From == 0 })
}

// last is the sequence that the chain ends with.
func (s *schedule) last() int {
	return slices.IndexFunc(s.sequences, func(sequence nn.Span) bool { return sequence.To == len(s.unskipped) })
}
