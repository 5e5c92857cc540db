package training

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tracebook/internal/config"
	"tracebook/internal/job/jobtest"
	"tracebook/internal/numeric/parallel"
	"tracebook/models/tracing"
	"tracebook/models/tracing/architectures"
	"tracebook/models/tracing/tracingtest"
)

func TestEveryWindowIsDealtOnce(t *testing.T) {
	random, catalog := rand.New(rand.NewPCG(1, 1)), tracingtest.Catalog(3)
	model, err := architectures.New("ckt", catalog, 1)
	jobtest.Must(t, err)
	for range 50 {
		lengths := make([]int, 1+random.IntN(40))
		for i := range lengths {
			lengths[i] = 1 + random.IntN(1<<random.IntN(9))
		}
		d := dealer{
			model: model, windows: tracingtest.Windows(random, catalog, lengths...), workers: 1 + random.IntN(5),
			shardSteps: 1 + random.IntN(300), random: random,
		}
		dealt := make([]int, len(lengths))
		for _, batch := range d.deal() {
			for _, shard := range batch {
				for _, window := range shard.windows {
					dealt[window.Student] += len(window.Steps)
				}
			}
		}
		if !slices.Equal(dealt, lengths) {
			t.Fatalf("dealt %v of %v", dealt, lengths)
		}
	}
}

func TestTrainingStepAllocatesNothing(t *testing.T) {
	random, catalog := rand.New(rand.NewPCG(1, 1)), tracingtest.Catalog(10)
	pool := parallel.NewPool(2)
	defer pool.Close()
	for _, name := range architectures.Names() {
		model, err := architectures.New(name, catalog, 1)
		jobtest.Must(t, err)
		trainer := newTrainer(model, pool, tracingtest.Windows(random, catalog, slices.Repeat([]int{3, 40}, 20)...), 1)
		batches := trainer.deal()
		// a first pass sizes the buffers; the mean of three hides only the scheduler's one-off
		if allocations := testing.AllocsPerRun(3, func() {
			for _, batch := range batches {
				trainer.step(batch)
			}
		}); allocations > 0 {
			t.Errorf("%s: %g allocations", name, allocations)
		}
	}
}

func TestStoredModelFollowsItsConceptsToANewCatalog(t *testing.T) {
	random, catalog := rand.New(rand.NewPCG(1, 1)), tracingtest.Catalog(3)
	grown := &tracing.Catalog{Concepts: append([]string{"a new one"}, catalog.Concepts...), Items: catalog.Items}
	for _, exercise := range catalog.Exercises {
		var moved []int32
		for _, concept := range exercise {
			moved = append(moved, concept+1)
		}
		grown.Exercises = append(grown.Exercises, moved)
	}
	pool := parallel.NewPool(2)
	defer pool.Close()
	for _, name := range architectures.Names() {
		model, err := architectures.New(name, catalog, 1)
		jobtest.Must(t, err)
		jobtest.Must(t, newTrainer(model, pool, tracingtest.Windows(random, catalog, 30, 30, 30), 1).learnAll(t.Context(),
			func(int, int) {}))
		content, err := tracing.Encode(model, tracing.Ease{})
		jobtest.Must(t, err)
		stored, err := tracing.Decode(content)
		jobtest.Must(t, err)
		loaded, err := architectures.Load(stored, grown)
		jobtest.Must(t, err)

		history := tracingtest.History(random, catalog, 20)
		got := loaded.NewPass(0).Forward([]*tracing.Window{tracingtest.Window(grown, history, 0, 20)}, 0)
		for i, want := range model.NewPass(0).Forward([]*tracing.Window{tracingtest.Window(catalog, history, 0, 20)}, 0) {
			if !(math.Abs(float64(got[i]-want)) < 1e-6) {
				t.Fatalf("%s: logit %d is %g, and was %g", name, i, got[i], want)
			}
		}
	}
}

func TestDivergenceIsAnError(t *testing.T) {
	random, catalog, settings := rand.New(rand.NewPCG(1, 1)), tracingtest.Catalog(3), Settings(config.Defaults().Tracing)
	pool := parallel.NewPool(1)
	defer pool.Close()
	model, err := architectures.New(settings.Model, catalog, 1)
	jobtest.Must(t, err)
	tracingtest.Perturb(random, model, math.NaN())
	_, _, err = Fit(t.Context(), model, settings, pool, InOneRound(tracingtest.Windows(random, catalog, 9)),
		tracingtest.Windows(random, catalog, 9), jobtest.Silent{}.Advance)
	if err == nil || !strings.Contains(err.Error(), "diverged") {
		t.Errorf("the error is %v", err)
	}
}

func TestAModelTooLargeForTheMemoryIsRefused(t *testing.T) {
	catalog := tracingtest.Catalog(5000)
	model, err := architectures.New("ckt-plus", catalog, 1)
	jobtest.Must(t, err)
	jobtest.Must(t, CheckMemory(model, 2, 20<<20))
	if err := CheckMemory(model, 2, 10<<20); err == nil || !strings.Contains(err.Error(), "5,000 concepts") {
		t.Errorf("the error is %v", err)
	}
}
