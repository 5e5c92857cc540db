package ridge

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"tracebook/internal/kernel"
)

// problem has a linear kernel of rank 6, so that a few landmarks span it. Every fifth target is unknown.
func problem() (features kernel.Matrix, targets []float64, labelled []int) {
	random := rand.New(rand.NewPCG(1, 2))
	features = kernel.NewMatrix(90, 6)
	for i := range features.Rows {
		for j := range features.Cols {
			features.Row(i)[j] = float32(random.NormFloat64())
		}
		if targets = append(targets, math.NaN()); i%5 > 0 {
			targets[i], labelled = float64(features.Row(i)[0])+random.NormFloat64()/3, append(labelled, i)
		}
	}
	return features, targets, labelled
}

// refitted solves the normal equations in float64, without the example that it predicts.
func refitted(t *testing.T, features kernel.Matrix, targets []float64, example int, noise float64) float64 {
	row := func(i int) *mat.VecDense {
		v := mat.NewVecDense(features.Cols, nil)
		for j, x := range features.Row(i) {
			v.SetVec(j, float64(x))
		}
		return v
	}
	gram, sums := mat.NewDense(features.Cols, features.Cols, nil), mat.NewVecDense(features.Cols, nil)
	for j := range features.Cols {
		gram.Set(j, j, noise)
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
	features, targets, labelled := problem()
	dots := func(landmarks []int) kernel.Matrix { return Dots(features, landmarks) }
	targets[7] = math.NaN() // a landmark whose target is held back
	for name, r := range map[string]*Regression{"exact": New(labelled, 100, dots), "landmarks": New(labelled, 20, dots), "linear": Linear(features)} {
		for i, got := range r.Predict(targets, 2) {
			if want := refitted(t, features, targets, i, 2); !(math.Abs(got-want) < 1e-3) {
				t.Errorf("%s: example %d is %v, want %v", name, i, got, want)
			}
		}
	}
}

func TestCosinesCountAFeatureOnce(t *testing.T) {
	sets := [][]uint64{{1, 2}, {2, 2, 1, 2}, {1, 3}, {4}, {}}
	cosines := Cosines(len(sets), func(i int) iter.Seq[uint64] { return slices.Values(sets[i]) }, []int{0, 3})
	first := func(i int) float64 { return float64(cosines.Row(i)[0]) }
	if math.Abs(first(1)-first(0)) > 1e-6 || !(first(2) > 0 && first(2) < first(1)/2) || first(3) != 0 || first(4) != 0 || cosines.Row(3)[1] <= 0 {
		t.Errorf("cosines with the first set are %v %v %v %v %v", first(0), first(1), first(2), first(3), first(4))
	}
}
