package dkvmn

import (
	"tracebook/internal/nn"
	"tracebook/internal/numeric/kernel"
)

// access is one attempt's dealings with the value memory M, or their gradients.
type access struct {
	attention  []float32 // w: a share for each slot
	read       []float32 // r = w·M
	erase, add []float32 // −e and a, in M' = M⊗(1 − wᵀe) + wᵀa
}

func asRow(v []float32) nn.Matrix { return kernel.Repeat(v, 1) }

// addOuter sets sum = base + wᵀv.
func addOuter(sum, base nn.Matrix, w, v []float32) { kernel.MulT(sum, base, asRow(w), asRow(v)) }

// recall sets read = w·M.
func recall(read, w []float32, memory nn.Matrix) { kernel.Mul(asRow(read), nn.Zero, asRow(w), memory) }

// forward reads the memory before the attempt, and writes the one after it.
func (a *access) forward(after, before nn.Matrix) {
	recall(a.read, a.attention, before)
	addOuter(after, nn.Ones(after.Rows, after.Cols), a.attention, a.erase)
	kernel.MulAdd(after, nn.Zero, after, before)
	addOuter(after, after, a.attention, a.add)
}

// backward turns dMemory from the gradient after the attempt into that before it, given d.read,
// and sets the rest of d.
func (a *access) backward(d *access, dMemory, before, scratch nn.Matrix) {
	slots := before.Rows
	kernel.MulAdd(scratch, kernel.Repeat(a.add, slots), kernel.Repeat(a.erase, slots), before)
	for i := range slots {
		d.attention[i] = kernel.Dot(dMemory.Row(i), scratch.Row(i)) + kernel.Dot(before.Row(i), d.read)
	}
	recall(d.add, a.attention, dMemory)
	kernel.MulAdd(scratch, nn.Zero, dMemory, before)
	recall(d.erase, a.attention, scratch)

	addOuter(scratch, nn.Ones(slots, before.Cols), a.attention, a.erase)
	kernel.MulAdd(dMemory, nn.Zero, dMemory, scratch)
	addOuter(dMemory, dMemory, a.attention, d.read)
}
