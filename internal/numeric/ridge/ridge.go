// Package ridge is kernel ridge regression, with leave-one-out predictions in closed form.
package ridge

import (
	"math"
	"slices"

	"tracebook/internal/numeric/kernel"
)

// Regression holds the kernel or the features of some examples. It can be fitted to several sets of targets at once.
type Regression struct {
	isExact bool
	// Examples × landmarks: the kernel if exact, else Nyström's features, whose products approximate it.
	rows      kernel.Matrix
	whitening kernel.Matrix // what made those features of the kernel
}

// New takes the kernel of every example with each landmark, and overwrites it. If every example is a
// landmark, the solution is exact. With fewer, time is linear in the examples.
func New(similarity kernel.Matrix, landmarks []int) *Regression {
	r := &Regression{rows: similarity, isExact: len(landmarks) == similarity.Rows}
	if !r.isExact {
		const jitter = 0.02 // landmarks may be equal
		r.whitening = inverseFactor(pick(r.rows, landmarks), jitter)
		upper := Transposed(r.whitening)
		for from := 0; from < r.rows.Rows; from += blockRows {
			block := r.rows.Slice(from, min(from+blockRows, r.rows.Rows))
			block.CopyFrom(timesUpper(block, upper))
		}
	}
	return r
}

// Linear prepares a regression on the examples' own features.
func Linear(features kernel.Matrix) *Regression { return &Regression{rows: features} }

// Weights are a fitted regression. With none, every prediction is 0.
type Weights []float32

// Predict takes rows like those that New or Linear took.
func (w Weights) Predict(rows kernel.Matrix) []float64 {
	predictions := make([]float64, rows.Rows)
	for i := 0; i < rows.Rows && len(w) > 0; i++ {
		predictions[i] = float64(kernel.Dot(rows.Row(i), w))
	}
	return predictions
}

// Fit learns the targets that are not NaN, and returns a prediction for every example. That of
// an example with a target is the one it would get without it.
func (r *Regression) Fit(targets []float64, penalty float32) ([]float64, Weights) {
	var known []int
	var y []float32
	for i, target := range targets {
		if !math.IsNaN(target) {
			known, y = append(known, i), append(y, float32(target))
		}
	}
	if len(known) == 0 {
		return make([]float64, len(targets)), nil
	}
	solve := r.primal
	if r.isExact {
		solve = r.dual
	}
	weights, residuals := solve(known, y, penalty)
	predictions := weights.Predict(r.rows)
	for n, i := range known {
		predictions[i] = targets[i] - float64(residuals[n])
	}
	if r.whitening.Rows > 0 {
		ofKernel := make(Weights, len(weights))
		for j, weight := range weights {
			kernel.Axpy(ofKernel, weight, r.whitening.Row(j))
		}
		weights = ofKernel
	}
	return predictions, weights
}

// dual solves α = (K + λI)⁻¹y. Left out, example i has the residual αᵢ / (K + λI)⁻¹ᵢᵢ.
func (r *Regression) dual(known []int, y []float32, penalty float32) (weights Weights, residuals []float32) {
	gram := kernel.NewMatrix(len(known), len(known))
	for n, i := range known {
		from, to := r.rows.Row(i), gram.Row(n)
		for m, j := range known {
			to[m] = from[j]
		}
	}
	factor := inverseFactor(gram, penalty)
	residuals, weights = solve(factor, y), make([]float32, r.rows.Cols)
	kernel.Transpose(gram, factor)
	for n, j := range known {
		weights[j] = residuals[n]
		residuals[n] /= kernel.Dot(gram.Row(n), gram.Row(n))
	}
	return weights, residuals
}

// primal solves w = (ΦᵀΦ + λI)⁻¹Φᵀy. Leaving an example out divides its residual by 1 − its leverage.
func (r *Regression) primal(known []int, y []float32, penalty float32) (weights Weights, residuals []float32) {
	gram, sums := kernel.NewMatrix(r.rows.Cols, r.rows.Cols), make([]float32, r.rows.Cols)
	for block := range slices.Chunk(known, blockRows) {
		addUpperGram(gram, pick(r.rows, block))
	}
	for n, i := range known {
		kernel.Axpy(sums, y[n], r.rows.Row(i))
	}
	factor := inverseFactor(gram, penalty)
	weights = solve(factor, sums)
	kernel.Transpose(gram, factor)
	for block := range slices.Chunk(known, blockRows) {
		whitened := timesUpper(pick(r.rows, block), gram)
		for n, i := range block {
			residual := y[len(residuals)] - kernel.Dot(r.rows.Row(i), weights)
			residuals = append(residuals, residual/(1-kernel.Dot(whitened.Row(n), whitened.Row(n))))
		}
	}
	return weights, residuals
}
