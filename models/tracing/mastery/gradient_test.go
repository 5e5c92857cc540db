package mastery

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"tracebook/internal/numeric/parallel"
)

// randomLog has every feature that the filter knows: gaps of any length, no times, retries, partial credit,
// attempts with two concepts, and attempts that name no item.
func randomLog(random *rand.Rand, students int) (catalog Catalog, histories [][]Observation) {
	catalog.Concepts = []string{"a", "b", "c"}
	for i := range 12 {
		catalog.Items = append(catalog.Items, fmt.Sprint(i))
	}
	for student := range students {
		var history []Observation
		day := int32(20_000)
		for attempt := range 5 + random.Int32N(25) {
			day += []int32{0, 0, 0, 0, 1, 1, 5, 20, 50, 100, 600}[random.IntN(11)]
			item := random.Int32N(12)
			o := Observation{
				Attempt: attempt, Sitting: day + attempt/2, Concept: item % 3, Item: item, Day: day,
				Credit: float32(random.IntN(2)), IsUnnamed: item == 11,
			}
			if item < 4 {
				o.Credit = float32(random.IntN(5)) / 4
			}
			if student%3 == 0 {
				o.Day = NoDay
			}
			if history = append(history, o); item%4 == 0 {
				o.Concept = (o.Concept + 1) % 3
				history = append(history, o)
			}
		}
		histories = append(histories, history)
	}
	return catalog, histories
}

func sampleOf(catalog Catalog, histories [][]Observation) *Sample {
	sample := NewSample(catalog)
	for i, history := range histories {
		sample.Add(int64(i), history)
	}
	return sample
}

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	random, pool := rand.New(rand.NewPCG(1, 2)), parallel.NewPool(2)
	defer pool.Close()
	sample := sampleOf(randomLog(random, 12))
	sample.describe()
	p := newPosterior(sample.model, sample.students, pool)
	x := p.start()
	for i := range x {
		x[i] += 0.1 * random.NormFloat64()
	}
	for _, rare := range []int{PriorLeap, LeapChance, Reversion, Interference, Guess} {
		x[rare] = -2
	}
	gradient, unused := make([]float64, len(x)), make([]float64, len(x))
	p.evaluate(x, gradient, false)
	const h = 1e-6
	for i := range x {
		x[i] += h
		above := p.evaluate(x, unused, false)
		x[i] -= 2 * h
		below := p.evaluate(x, unused, false)
		x[i] += h
		if want := (above - below) / (2 * h); !(math.Abs(gradient[i]-want) < 1e-4*(1+math.Abs(want))) {
			t.Errorf("number %d: the gradient is %g, and finite differences give %g", i, gradient[i], want)
		}
	}
}
