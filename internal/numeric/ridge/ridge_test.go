package ridge

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"tracebook/internal/numeric/kernel"
)

// problem has a linear kernel of rank 6, so that a few landmarks span it. Every fifth target is unknown.
func problem() (features kernel.Matrix, targets []float64) {
	random := rand.New(rand.NewPCG(1, 2))
	features = kernel.NewMatrix(500, 6)
	for i := range features.Rows {
		for j := range features.Cols {
			features.Row(i)[j] = float32(random.NormFloat64())
		}
		if targets = append(targets, math.NaN()); i%5 > 0 {
			targets[i] = float64(features.Row(i)[0]) + random.NormFloat64()/3
		}
	}
	return features, targets
}

// refitted solves the normal equations in float64, without the example that it predicts.
func refitted(t *testing.T, features kernel.Matrix, targets []float64, example int, penalty float64) float64 {
	row := func(i int) *mat.VecDense {
		v := mat.NewVecDense(features.Cols, nil)
		for j, x := range features.Row(i) {
			v.SetVec(j, float64(x))
		}
		return v
	}
	gram, sums := mat.NewDense(features.Cols, features.Cols, nil), mat.NewVecDense(features.Cols, nil)
	for j := range features.Cols {
		gram.Set(j, j, penalty)
	}
	for i, target := range targets {
		if i != example && !math.IsNaN(target) {
			gram.RankOne(gram, 1, row(i), row(i))
			sums.AddScaledVec(sums, target, row(i))
		}
	}
	var weights mat.VecDense
	if err := weights.SolveVec(gram, sums); err != nil {
		t.Fatal(err)
	}
	return mat.Dot(&weights, row(example))
}

func TestPredictionsEqualRefittingWithoutTheExample(t *testing.T) {
	features, targets := problem()
	dots := func(landmarks int) (kernel.Matrix, []int) {
		places := make([]int, landmarks)
		for i := range places {
			places[i] = i
		}
		return Product(features, Transposed(features.Slice(0, landmarks))), places
	}
	for _, landmarks := range []int{features.Rows, 300, 0} {
		r, rows := Linear(features), features
		if landmarks > 0 {
			r = New(dots(landmarks))
			rows, _ = dots(landmarks)
		}
		predictions, weights := r.Fit(targets, 2)
		applied := weights.Predict(rows)
		for i := 0; i < len(targets); i += 7 {
			want := refitted(t, features, targets, i, 2)
			if !(math.Abs(predictions[i]-want) < 2e-3) || math.IsNaN(targets[i]) && !(math.Abs(applied[i]-want) < 2e-3) {
				t.Errorf("%d landmarks: example %d is %v, and %v by the weights; want %v",
					landmarks, i, predictions[i], applied[i], want)
			}
		}
	}
}

func TestCosinesCountAFeatureOnce(t *testing.T) {
	sets := [][]uint64{{1, 2}, {2, 2, 1, 2}, {1, 3}, {4}, {}, {1, 9, 9}} // the last is outside the population
	features := func(found []uint64, i int) []uint64 { return append(found, sets[i]...) }
	cosines := kernel.NewMatrix(len(sets), 3)
	NewCosines(5, features, []int{0, 2, 3}).AddTo(cosines, features)
	first := func(i int) float64 { return float64(cosines.Row(i)[0]) }
	if math.Abs(first(1)-first(0)) > 1e-6 || !(first(2) > 0 && first(2) < first(1)/2) || first(3) != 0 || first(4) != 0 ||
		first(5) != first(2) || cosines.Row(0)[1] != cosines.Row(2)[0] || cosines.Row(3)[2] <= 0 {
		t.Errorf("cosines with the first set are %v %v %v %v %v %v", first(0), first(1),
			first(2), first(3), first(4), first(5))
	}
}
