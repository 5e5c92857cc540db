// Package ridge is kernel ridge regression, with leave-one-out predictions in closed form.
package ridge

import (
	"math"

	"tracebook/internal/kernel"
)

// Regression holds how alike some examples are. It can be fitted to several sets of targets at once.
type Regression struct {
	landmarks []int
	isExact   bool
	// Examples × landmarks: the kernel if exact, else Nyström's features, whose products approximate it.
	rows kernel.Matrix
}

// New prepares a regression in which only the labelled examples, of which there must be one, ever
// have a target. similarity gives the kernel of every example with each landmark. With up to most
// labelled examples, they are the landmarks and the solution is exact. Beyond that, most of them
// are, and time is linear in the examples.
func New(labelled []int, most int, similarity func(landmarks []int) kernel.Matrix) *Regression {
	r := &Regression{landmarks: make([]int, min(len(labelled), most)), isExact: len(labelled) <= most}
	for j := range r.landmarks {
		r.landmarks[j] = labelled[j*len(labelled)/len(r.landmarks)]
	}
	r.rows = similarity(r.landmarks)
	if !r.isExact {
		const jitter = 0.02 // landmarks may be equal
		r.rows = product(r.rows, transposed(inverseFactor(pick(r.rows, r.landmarks), jitter)))
	}
	return r
}

// Linear prepares a regression on the examples' own features.
func Linear(features kernel.Matrix) *Regression { return &Regression{rows: features} }

// Predict fits the targets that are not NaN, and returns a prediction for every example. That of
// an example with a target is the one it would get without it. Noise is the ridge's penalty.
func (r *Regression) Predict(targets []float64, noise float32) []float64 {
	var known []int
	var y []float32
	for i, target := range targets {
		if !math.IsNaN(target) {
			known, y = append(known, i), append(y, float32(target))
		}
	}
	predictions := make([]float64, len(targets))
	if len(known) == 0 {
		return predictions
	}
	solve := r.primal
	if r.isExact {
		solve = r.dual
	}
	weights, misses := solve(known, y, noise)
	for i := range predictions {
		predictions[i] = float64(kernel.Dot(r.rows.Row(i), weights))
	}
	for n, i := range known {
		predictions[i] = targets[i] - float64(misses[n])
	}
	return predictions
}

// dual solves α = (K + λI)⁻¹y. Leaving example i out misses it by αᵢ / (K + λI)⁻¹ᵢᵢ.
func (r *Regression) dual(known []int, y []float32, noise float32) (weights, misses []float32) {
	columns := make([]int, 0, len(known))
	for j, i := range r.landmarks {
		if len(columns) < len(known) && known[len(columns)] == i {
			columns = append(columns, j)
		}
	}
	gram := kernel.NewMatrix(len(known), len(known))
	for n, i := range known {
		from, to := r.rows.Row(i), gram.Row(n)
		for m, j := range columns {
			to[m] = from[j]
		}
	}
	factor := inverseFactor(gram, noise)
	misses, weights = solve(factor, y), make([]float32, len(r.landmarks))
	kernel.Transpose(gram, factor)
	for n, j := range columns {
		weights[j] = misses[n]
		misses[n] /= kernel.Dot(gram.Row(n), gram.Row(n))
	}
	return weights, misses
}

// primal solves w = (ΦᵀΦ + λI)⁻¹Φᵀy. Leaving an example out divides its miss by 1 − its leverage.
func (r *Regression) primal(known []int, y []float32, noise float32) (weights, misses []float32) {
	features := pick(r.rows, known)
	gram, sums := kernel.NewMatrix(features.Cols, features.Cols), make([]float32, features.Cols)
	kernel.MulT(gram, kernel.Matrix{}, features, features)
	for n := range known {
		kernel.Axpy(sums, y[n], features.Row(n))
	}
	factor := inverseFactor(gram, noise)
	weights, misses = solve(factor, sums), make([]float32, len(known))
	whitened := product(features, transposed(factor))
	for n := range known {
		misses[n] = (y[n] - kernel.Dot(features.Row(n), weights)) / (1 - kernel.Dot(whitened.Row(n), whitened.Row(n)))
	}
	return weights, misses
}
