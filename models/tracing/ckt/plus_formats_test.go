package ckt

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"tracebook/models/tracing"
	"tracebook/models/tracing/tracingtest"
)

// Format 1 is held to its release's predictions by the upgrade test in cmd/tracebook.
func TestFormat2GetsZeroWeightsForTheInputsThatItLacks(t *testing.T) {
	model := NewPlus(PlusShape, tracingtest.Catalog(5), 1)
	tracingtest.Perturb(rand.New(rand.NewPCG(1, 1)), model, 0.1)
	const k, hadKnown = 32, 32
	want, stored := model.Weights.Export(), model.Weights.Export()
	for i, tensor := range want {
		known, hasKnown := map[string]struct{ from, columns int }{
			"prior": {3 * k, 2 * k}, "answer": {4 * k, 2 * k}, "answer.direct": {0, 1},
		}[tensor.Name]
		if hasKnown {
			from, to := (known.from+hadKnown)*known.columns, (known.from+tracing.KnownCount)*known.columns
			stored[i].Values = slices.Delete(stored[i].Values, from, to)
			clear(tensor.Values[from:to])
		}
	}
	if model.Weights.Import(stored) == nil {
		t.Fatal("format 2 fits as it is")
	}
	if !reflect.DeepEqual(MigratePlus(2, stored), want) {
		t.Error("the weights have moved")
	}
}
