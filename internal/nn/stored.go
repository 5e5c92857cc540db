package nn

import (
	"fmt"

	"tracebook/internal/numeric/kernel"
)

// Tensor is a parameter as it is stored. Of a lookup table it has only the rows that were trained.
type Tensor struct {
	Name   string
	Keys   []string
	Values []float32
}

// Export returns the weights in their stored form.
func (w *Weights) Export() []Tensor {
	tensors := make([]Tensor, len(w.Params))
	for i, p := range w.Params {
		tensors[i].Name = p.Name
		for row := range p.Value.Rows {
			if p.Keys != nil {
				if !p.isTrained[row] {
					continue
				}
				tensors[i].Keys = append(tensors[i].Keys, p.Keys[row])
			}
			tensors[i].Values = append(tensors[i].Values, p.Value.Row(row)...)
		}
	}
	return tensors
}

// Import sets the weights from those of the same kind of model, whose tables may have other keys.
func (w *Weights) Import(tensors []Tensor) error {
	if len(tensors) != len(w.Params) {
		return fmt.Errorf("it has %d tensors, not %d", len(tensors), len(w.Params))
	}
	for i, p := range w.Params {
		tensor, cols := tensors[i], p.Value.Cols
		stored := Matrix{Data: tensor.Values, Rows: p.Value.Rows, Cols: cols, Stride: cols}
		if p.Keys != nil {
			stored.Rows = len(tensor.Keys)
		}
		switch {
		case tensor.Name != p.Name || len(tensor.Values) != stored.Rows*cols:
			return fmt.Errorf("its tensor %q does not fit %q", tensor.Name, p.Name)
		case p.Keys == nil:
			p.Value.CopyFrom(stored)
		default:
			p.importRows(tensor.Keys, stored)
		}
	}
	w.Refresh()
	return nil
}

func (p *Param) importRows(keys []string, stored Matrix) {
	rows, unknown := make(map[string][]float32, len(keys)), make([]float32, stored.Cols)
	for i, key := range keys {
		rows[key] = stored.Row(i)
		if p.NewRowsAverage {
			kernel.Axpy(unknown, 1/float32(len(keys)), stored.Row(i))
		}
	}
	for i, key := range p.Keys {
		var row []float32
		if row, p.isTrained[i] = rows[key]; row == nil {
			row = unknown
		}
		copy(p.Value.Row(i), row)
	}
}
