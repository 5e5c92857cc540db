package grading

import (
	"math"

	"tracebook/internal/numeric/forest"
	"tracebook/internal/numeric/kernel"
	"tracebook/internal/numeric/ridge"
)

// design is what a regression reads of some answers: rows to apply it to, or else the means to fit it.
type design struct {
	rows       kernel.Matrix
	regression *ridge.Regression
}

func linear(rows kernel.Matrix) design { return design{rows, ridge.Linear(rows)} }

// corrected adds to each share what the weights expect it to fall short of its rating by. Given
// ratings, it learns the weights first.
func (d design) corrected(shares, ratings []float64, noise float32, weights *ridge.Weights) []float64 {
	var shortfalls []float64
	if ratings == nil {
		shortfalls = weights.Apply(d.rows)
	} else {
		for i, share := range shares {
			shortfalls = append(shortfalls, ratings[i]-share)
		}
		shortfalls, *weights = d.regression.Fit(shortfalls, noise)
	}
	for i, share := range shares {
		shortfalls[i] += share
	}
	return shortfalls
}

// vote is a forest's opinion. Given ratings, it grows the forest first.
func vote(signs kernel.Matrix, ratings []float64, trees *forest.Forest) (shares []float64) {
	if ratings == nil {
		return trees.Apply(signs)
	}
	shares, *trees = forest.Fit(signs, ratings)
	return shares
}

// part is ratings[from:to], or nil if there are none to learn from.
func part(ratings []float64, from, to int) []float64 {
	if ratings == nil {
		return nil
	}
	return ratings[from:to]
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
