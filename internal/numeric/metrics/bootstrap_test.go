package metrics

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"tracebook/internal/numeric/parallel"
)

func TestWeighingStudentsEqualsAddingTheirAttempts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var kept ByStudent
	var got, want Outcomes
	var times []float64
	for student := range int32(50) {
		times = append(times, float64(random.IntN(4)))
		for range 1 + random.IntN(20) {
			logit, isCorrect := float32(6*random.NormFloat64()), random.IntN(3) > 0
			kept.Add(student, logit, isCorrect)
			want.Add(logit, isCorrect, times[student])
		}
	}
	kept.Weigh(&got, times)
	for i, figure := range want.Figures() {
		if found := got.Figures()[i].Value; !(math.Abs(found-figure.Value) < 1e-9) {
			t.Errorf("%s is %g, want %g", figure.Name, found, figure.Value)
		}
	}
}

// Half of 400 students are always right, so accuracy has a standard error of 0.025. Resampling
// their 25 attempts each would make it a fifth of that.
func TestIntervalIsOverStudents(t *testing.T) {
	var kept ByStudent
	for attempt := range int32(400 * 25) {
		kept.Add(attempt/25, 1, attempt/25%2 == 0)
	}
	resampled := func(workers int) []float64 {
		pool, scratch, accuracies := parallel.NewPool(workers), make([]Outcomes, workers), make([]float64, 1000)
		defer pool.Close()
		if err := Resample(t.Context(), pool, kept.Students(), len(accuracies), 1,
			func(worker, resample int, draws []float64) {
				kept.Weigh(&scratch[worker], draws)
				accuracies[resample] = scratch[worker].Accuracy()
			}); err != nil {
			t.Fatal(err)
		}
		return accuracies
	}
	if low, high := Interval(resampled(1)); !(math.Abs(low-0.451) < 0.007 && math.Abs(high-0.549) < 0.007) {
		t.Errorf("the interval is %g to %g", low, high)
	}
	if !slices.Equal(resampled(1), resampled(3)) {
		t.Error("the resamples depend on the workers")
	}
	if low, _ := Interval([]float64{1, 2, math.NaN()}); !math.IsNaN(low) {
		t.Errorf("a figure that is often undefined has an interval from %g", low)
	}
}
