package grading

import (
	"math"

	"tracebook/internal/ridge"
)

// corrected adds to each share what a regression expects it to fall short of its rating by.
func corrected(shares, ratings []float64, regression *ridge.Regression, noise float32) []float64 {
	shortfalls := make([]float64, len(shares))
	for i, share := range shares {
		shortfalls[i] = ratings[i] - share
	}
	shortfalls = regression.Predict(shortfalls, noise)
	for i, share := range shares {
		shortfalls[i] += share
	}
	return shortfalls
}

// blend moves shares part of the way to another opinion.
func blend(shares, opinion []float64, say float64) {
	for i, share := range opinion {
		shares[i] += say * (share - shares[i])
	}
}

// moments is the mean and standard deviation of the values whose answers are rated.
func moments(values, ratings []float64) (mean, spread float64) {
	var n, sum, squares float64
	for i, v := range values {
		if !math.IsNaN(ratings[i] + v) {
			n, sum, squares = n+1, sum+v, squares+v*v
		}
	}
	return sum / n, math.Sqrt(max(squares/n-sum*sum/(n*n), 0))
}

// rated lists the places of the ratings that are not NaN.
func rated(ratings []float64) (places []int) {
	for i, rating := range ratings {
		if !math.IsNaN(rating) {
			places = append(places, i)
		}
	}
	return places
}
