package mastery

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"tracebook/internal/numeric/parallel"
)

func fit(t testing.TB, catalog Catalog, histories [][]Observation) *Model {
	t.Helper()
	pool := parallel.NewPool(2)
	defer pool.Close()
	fitted, err := sampleOf(catalog, histories).Fit(t.Context(), pool)
	if err != nil {
		t.Fatal(err)
	}
	content, err := fitted.Encode()
	if err == nil {
		fitted, err = Decode(content)
	}
	if err != nil {
		t.Fatal(err)
	}
	return fitted.For(catalog)
}

// class is students who start apart and, but for every fifth, gain with each attempt. It also gives their true mastery
// of each concept.
func class(random *rand.Rand, students, concepts int) (catalog Catalog, histories [][]Observation, truth [][]float64) {
	const items = 25
	var difficulties []float64
	for i := range concepts * items {
		catalog.Items, difficulties = append(catalog.Items, string(rune('0'+i))),
			append(difficulties, 0.7*random.NormFloat64())
	}
	catalog.Concepts = catalog.Items[:concepts]
	for student := range students {
		ability := 0.9 * random.NormFloat64()
		histories, truth = append(histories, nil), append(truth, nil)
		for c := range concepts {
			skill := ability - 0.7 + 0.6*random.NormFloat64()
			for n, i := range random.Perm(items)[:6+random.IntN(14)] {
				o := Observation{
					Attempt: int32(len(histories[student])), Sitting: int32(n), Concept: int32(c), Item: int32(c*items + i),
					Day: int32(5*c + n/4),
				}
				if random.Float64() < sigmoid(skill-difficulties[o.Item]) {
					o.Credit = 1
				}
				histories[student], skill = append(histories[student], o), skill+0.13*float64(min(student%5, 1))
			}
			truth[student] = append(truth[student], sigmoid(skill))
		}
	}
	return catalog, histories, truth
}

func TestFilterBeatsTheMeanMarkAndKnowsItsError(t *testing.T) {
	catalog, histories, truth := class(rand.New(rand.NewPCG(1, 1)), 60, 6)
	filter := fit(t, catalog, histories).NewFilter()
	var ours, gradebook, covered, count float64
	for student, history := range histories {
		_, estimates := filter.Trace(history)
		for c, e := range estimates {
			earned, tried := 0.5, 1.0
			for _, o := range history {
				if o.Concept == e.Concept {
					earned, tried = earned+float64(o.Credit), tried+1
				}
			}
			want := truth[student][c]
			miss, meanMiss := e.Mastery-want, earned/tried-want
			ours, gradebook, count = ours+miss*miss, gradebook+meanMiss*meanMiss, count+1
			if e.Low <= want && want <= e.High {
				covered++
			}
		}
	}
	if ratio := math.Sqrt(ours / gradebook); ratio > 0.7 || math.Abs(covered/count-0.8) > 0.1 {
		t.Errorf("the error is %.2f of the mean mark's, and the interval holds the truth for %.2f", ratio, covered/count)
	}
}

func TestReadingsUseNothingLaterAndStayInRange(t *testing.T) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		catalog, histories := randomLog(random, 1+int(seed))
		filter := fit(t, catalog, histories[:1+seed/2]).NewFilter() // so that some items and days are new to it
		for _, history := range histories {
			readings, estimates := filter.Trace(history)
			readings = slices.Clone(readings)
			for _, e := range estimates {
				if !(0 < e.Low && e.Low <= e.Mastery && e.Mastery <= e.High && e.High < 1 && e.Fall >= 0) {
					t.Fatalf("seed %d: %+v", seed, e)
				}
			}
			from, changed := history[random.IntN(len(history))].Attempt, slices.Clone(history)
			for i, o := range changed {
				if o.Attempt >= from {
					changed[i].Credit = 1 - o.Credit
				}
			}
			others, _ := filter.Trace(changed)
			for i, r := range readings {
				if !(0 < r.Before && r.Before < 1) || history[i].Attempt <= from &&
					(r.Before != others[i].Before || r.Expected != others[i].Expected) {
					t.Fatalf("seed %d, observation %d: %+v, and with other later answers %+v", seed, i, r, others[i])
				}
			}
		}
	}
}

func TestVeryLongRunsGiveNumbers(t *testing.T) {
	catalog, histories := Catalog{[]string{"c"}, []string{"q"}}, make([][]Observation, 3)
	for i := range int32(20_000) {
		for student, credit := range []float32{0, 1, float32(i / 10_000)} {
			histories[student] = append(histories[student], Observation{
				Attempt: i, Sitting: i, Day: NoDay, Credit: credit, IsUnnamed: true,
			})
		}
	}
	filter := fit(t, catalog, histories).NewFilter()
	for student, want := range []float64{0, 1, 1} {
		if _, estimates := filter.Trace(histories[student]); !(math.Abs(estimates[0].Mastery-want) < 0.1) {
			t.Errorf("student %d has %+v", student, estimates[0])
		}
	}
}

func TestFadingIsLearnedFromThoseWhoCameBack(t *testing.T) {
	faded := func(skillAfterBreak float64) float64 {
		random := rand.New(rand.NewPCG(1, 1))
		histories := make([][]Observation, 60)
		for student := range histories {
			for n := range int32(24) {
				o, skill := Observation{Attempt: n, Sitting: n, Day: int32(student), IsUnnamed: true}, -1+0.15*float64(n)
				if n >= 18 && student%2 == 0 {
					o.Day, skill = o.Day+21, skill+skillAfterBreak
				}
				if random.Float64() < sigmoid(skill) {
					o.Credit = 1
				}
				histories[student] = append(histories[student], o)
			}
		}
		return fit(t, Catalog{[]string{"c"}, []string{"c"}}, histories).Faded(21)
	}
	if kept, lost := faded(0), faded(-2); kept > 0.1 || lost < 0.25 {
		t.Errorf("three weeks fade %.2f where nothing was forgotten, and %.2f where most was", kept, lost)
	}
}

func TestSigmoidAndQuantilesAreExact(t *testing.T) {
	for x := -sigmoidLimit + 0.0; x < sigmoidLimit; x += 0.0137 {
		if got, want := sigmoid(x), 1/(1+math.Exp(-x)); math.Abs(got-want) > 1e-8 {
			t.Fatalf("σ(%g) is %g, not %g", x, got, want)
		}
	}
	apart := mixture{parts: [...]gaussian{{0.2, -4, 0.04}, {0.6, 0, 1}, {0.2, 6, 0.25}}}
	if low, high := apart.quantile(0.1), apart.quantile(0.9); math.Abs(low+4) > 0.01 || math.Abs(high-6) > 0.01 {
		t.Errorf("the percentiles are %g and %g", low, high)
	}
}

func BenchmarkFilter(b *testing.B) {
	catalog, histories, _ := class(rand.New(rand.NewPCG(1, 1)), 2000, 10)
	rate := func(b *testing.B) {
		b.ReportMetric(float64(b.N*len(slices.Concat(histories...)))/b.Elapsed().Seconds(), "attempts/s")
	}
	b.Run("fit", func(b *testing.B) {
		for b.Loop() {
			fit(b, catalog, histories)
		}
		rate(b)
	})
	filter := fit(b, catalog, histories).NewFilter()
	b.Run("trace", func(b *testing.B) {
		for b.Loop() {
			for _, history := range histories {
				filter.Trace(history)
			}
		}
		rate(b)
	})
}
