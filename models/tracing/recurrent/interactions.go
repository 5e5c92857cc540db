package recurrent

import (
	"tracebook/internal/nn"
	"tracebook/models/tracing"
)

// Interactions is a lookup table with a row for each concept and answer.
type Interactions [2]*nn.Param

// NewInteractions adds the table, drawn from ±bound and learning at the given pace.
func NewInteractions(w *nn.Weights, catalog *tracing.Catalog, cols int, bound float64, pace float32) Interactions {
	return Interactions{
		NewConceptTable(w, "wrong", catalog, cols, bound, pace), NewConceptTable(w, "right", catalog, cols, bound, pace),
	}
}

// Of is the half of the table for a step's answer.
func (i Interactions) Of(step tracing.Step) *nn.Param { return i[int(step.Answer())] }

// NewConceptTable adds a lookup table in which a concept that was never trained is the average one.
func NewConceptTable(w *nn.Weights, name string, catalog *tracing.Catalog, cols int, bound float64, pace float32) *nn.Param {
	table := w.NewTable(name, catalog.Concepts, cols, bound)
	table.NewRowsAverage, table.Pace = true, pace
	return table
}
