package grading

import (
	"cmp"
	"math"
	"slices"

	"tracebook/internal/numeric/forest"
	"tracebook/internal/numeric/kernel"
	"tracebook/internal/numeric/ridge"
)

const discriminativeRidgeWeight, discriminativeForestWeight = 0.5, 0.3

// discriminativeModel is a ridge and a forest over the terms that best separate a question's ratings.
// A short answer is marked for a few key words, which a kernel drowns among the rest.
type discriminativeModel struct {
	Columns       []int     // of the indicators, those selected
	Means, Scales []float32 // by indicator
	Weights       ridge.Weights
	Forest        forest.Forest
}

// candidateTerms returns nil unless a question has no reference, short answers and many ratings.
func candidateTerms(peers []example, ratings int) *binarizer {
	const fewestRatings, mostMeanTerms, candidates = 100, 50, 1500
	const quantiles = 2 // more would crowd the words out
	terms := 0
	for _, e := range peers {
		terms += len(e.terms)
	}
	if peers[0].question.hasReference() || ratings < fewestRatings || terms > mostMeanTerms*len(peers) {
		return nil
	}
	return newBinarizer(peers, quantiles, subwordGrams, candidates)
}

// fitDiscriminative blends the model's predictions into the shares as it fits it.
func fitDiscriminative(indicators kernel.Matrix, priors, shares, ratings []float64) *discriminativeModel {
	d := selectFeatures(indicators, ratings)
	var byRidge, byForest []float64
	byRidge, d.Weights = fitResiduals(ridge.Linear(d.selected(indicators)), priors, ratings, questionPenalty)
	byForest, d.Forest = forest.Fit(indicators, ratings)
	blend(shares, byRidge, discriminativeRidgeWeight)
	blend(shares, byForest, discriminativeForestWeight)
	return d
}

// predict blends the model's predictions into the shares.
func (d *discriminativeModel) predict(indicators kernel.Matrix, priors, shares []float64) {
	blend(shares, addResiduals(d.Weights, d.selected(indicators), priors), discriminativeRidgeWeight)
	blend(shares, d.Forest.Predict(indicators), discriminativeForestWeight)
}

func (d *discriminativeModel) selected(indicators kernel.Matrix) kernel.Matrix {
	features := kernel.NewMatrix(indicators.Rows, len(d.Columns))
	for i := range indicators.Rows {
		from, to := indicators.Row(i), features.Row(i)
		for n, j := range d.Columns {
			to[n] = (from[j] - d.Means[j]) * d.Scales[j]
		}
	}
	return features
}

// selectFeatures scales indicators by their correlation with the ratings, and keeps the strongest.
func selectFeatures(indicators kernel.Matrix, ratings []float64) *discriminativeModel {
	const mostSelected, leastVariance = 500, 0.002
	n, meanRating, _ := moments(ratings, ratings)
	sums, means := make([]float32, indicators.Cols), make([]float32, indicators.Cols)
	for i, rating := range ratings {
		if !math.IsNaN(rating) {
			kernel.Axpy(sums, float32(rating-meanRating), indicators.Row(i))
			kernel.Axpy(means, 1/float32(n+1), indicators.Row(i))
		}
	}
	scales, columns := make([]float32, indicators.Cols), make([]int, indicators.Cols)
	for j, mean := range means {
		scales[j], columns[j] = float32(math.Abs(float64(sums[j]))/math.Sqrt(float64(mean*(1-mean))+leastVariance)), j
	}
	slices.SortFunc(columns, func(a, b int) int { return cmp.Or(cmp.Compare(scales[b], scales[a]), a-b) })
	columns = columns[:min(len(columns), mostSelected)]
	var variance float32
	for _, j := range columns {
		variance += scales[j] * scales[j] * means[j] * (1 - means[j])
	}
	for j := range scales {
		scales[j] /= float32(math.Sqrt(float64(variance) + 1e-6))
	}
	return &discriminativeModel{Columns: columns, Means: means, Scales: scales}
}
