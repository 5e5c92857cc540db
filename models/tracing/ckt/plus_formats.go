package ckt

import (
	"slices"
	"strings"

	"tracebook/internal/nn"
	"tracebook/models/tracing"
)

// earlierInputs are how many inputs ckt-plus had in each earlier format. New ones have always gone last.
var earlierInputs = map[int]struct{ known, outcomes int }{1: {29, 2}, 2: {32, 3}}

// MigratePlus turns the tensors of a ckt-plus of an earlier format into today's, which then compute the same.
// The inputs that it lacked get weights of zero. Format 1 also had a head for mastery.
func MigratePlus(format int, tensors []nn.Tensor) []nn.Tensor {
	had, isEarlier := earlierInputs[format]
	if !isEarlier {
		return tensors
	}
	k, addedKnown := PlusShape.Width, tracing.KnownCount-had.known
	tensors = slices.DeleteFunc(slices.Clone(tensors), func(t nn.Tensor) bool {
		return strings.HasPrefix(t.Name, "knowledge")
	})
	for i := range tensors {
		t := &tensors[i]
		insertRows := func(at, rows, columns int) {
			at = min(at*columns, len(t.Values)) // a tensor of another size is refused on import
			t.Values = slices.Concat(t.Values[:at], make([]float32, rows*columns), t.Values[at:])
		}
		switch t.Name {
		case "prior":
			insertRows(3*k+had.known, addedKnown, 2*k)
			insertRows(len(t.Values), outcomeCount-had.outcomes, 2*k)
		case "answer":
			insertRows(4*k+had.known, addedKnown, 2*k)
		case "answer.direct":
			insertRows(had.known, addedKnown, 1)
		}
	}
	return tensors
}
