package grading

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"tracebook/internal/numeric/kernel"
	"tracebook/internal/numeric/ridge"
)

// In every fit, a rating of NaN is held out, and a rated answer gets the share that it would get without its rating.

// fitResiduals fits a regression to what the ratings exceed the shares by, and returns the shares corrected.
func fitResiduals(r *ridge.Regression, shares, ratings []float64, penalty float32) ([]float64, ridge.Weights) {
	residuals, weights := r.Fit(floats.SubTo(make([]float64, len(shares)), ratings, shares), penalty)
	return floats.AddTo(residuals, residuals, shares), weights
}

// addResiduals returns the shares corrected by such a regression.
func addResiduals(weights ridge.Weights, rows kernel.Matrix, shares []float64) []float64 {
	residuals := weights.Predict(rows)
	return floats.AddTo(residuals, residuals, shares)
}

// blend moves shares part of the way to other predictions.
func blend(shares, others []float64, weight float64) {
	for i, other := range others {
		shares[i] += weight * (other - shares[i])
	}
}

// moments is the number, mean and standard deviation of the values whose answers are rated.
func moments(values, ratings []float64) (n, mean, deviation float64) {
	var sum, squares float64
	for i, v := range values {
		if !math.IsNaN(ratings[i] + v) {
			n, sum, squares = n+1, sum+v, squares+v*v
		}
	}
	return n, sum / n, math.Sqrt(max(squares/n-sum*sum/(n*n), 0))
}
