package ckt

import (
	"slices"
	"strings"

	"tracebook/internal/nn"
)

// MigratePlus turns the tensors of a ckt-plus of format 1 into today's, which then predict the same.
// That format had a head for mastery, and no inputs for partial credit: they get weights of zero.
func MigratePlus(tensors []nn.Tensor) []nn.Tensor {
	const k, oldKnown, addedKnown, addedOutcomes = 32, 29, 3, 1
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
			insertRows(3*k+oldKnown, addedKnown, 2*k)
			insertRows(len(t.Values), addedOutcomes, 2*k)
		case "answer":
			insertRows(4*k+oldKnown, addedKnown, 2*k)
		case "answer.direct":
			insertRows(oldKnown, addedKnown, 1)
		}
	}
	return tensors
}
