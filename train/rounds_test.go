package train

import (
	"slices"
	"testing"

	"tracebook/features"
	"tracebook/features/attempts"
	"tracebook/internal/job"
	"tracebook/internal/job/jobtest"
	"tracebook/internal/numeric/parallel"
	"tracebook/models/tracing"
	"tracebook/models/tracing/architectures"
	"tracebook/models/tracing/training"
)

// openLongLog has 24,000 answers of chance, in slices of 2,000.
func openLongLog(t *testing.T) (*job.Job, *attempts.Sequences, []int32) {
	j := jobtest.New(t)
	jobtest.Must(t, j.DB.Exec(t.Context(), `
		insert into logged_attempts (attempt_id, student_id, item_id, credit)
		select n, n // 20, hash(n) % 3, hash(hash(n)) % 2 = 0 from range(24000) as numbers(n)`))
	jobtest.Must(t, features.Run(t.Context(), j))
	sequences, err := attempts.OpenSequences(t.Context(), j.DB)
	jobtest.Must(t, err)
	sequences.SliceSize = 2000
	return j, sequences, sequences.Folds(sequences.SplitNow())
}

func TestEachStreamedEpochHasEveryLearnerOnceInANewOrder(t *testing.T) {
	_, sequences, folds := openLongLog(t)
	rounds, validation, err := prepareRounds(t.Context(), sequences, folds, 1)
	jobtest.Must(t, err)
	if steps := 20 * len(validation); steps != 500 || folds[validation[0].Student] != attempts.ValidationFold {
		t.Errorf("%d steps validate", steps)
	}
	var epochs [2][]int32
	for epoch := range epochs {
		for windows, err := range rounds {
			jobtest.Must(t, err)
			if steps := 20 * len(windows); steps > sequences.SliceSize+20 {
				t.Fatalf("a round holds %d steps", steps)
			}
			for _, window := range windows {
				epochs[epoch] = append(epochs[epoch], window.Student)
			}
		}
	}
	learners := sequences.Keys(func(key int) bool { return folds[key] != attempts.ValidationFold })
	for _, students := range epochs {
		if !slices.Equal(slices.Sorted(slices.Values(students)), learners) {
			t.Errorf("an epoch has %d windows for %d learners", len(students), len(learners))
		}
	}
	if slices.Equal(epochs[0], epochs[1]) {
		t.Error("two epochs have the same order")
	}
}

func TestTrainingStopsWithinTheFirstPassWhenThereIsNoMoreToLearn(t *testing.T) {
	j, sequences, folds := openLongLog(t)
	all, validation, err := prepareRounds(t.Context(), sequences, folds, 1)
	jobtest.Must(t, err)
	model, err := architectures.New("dkt", &sequences.Catalog, 1)
	jobtest.Must(t, err)
	pool := parallel.NewPool(1)
	defer pool.Close()
	students := 0
	counted := func(yield func([]*tracing.Window, error) bool) {
		all(func(windows []*tracing.Window, err error) bool {
			students += len(windows)
			return yield(windows, err)
		})
	}
	settings := training.Settings(j.Settings.Tracing)
	_, _, err = training.Fit(t.Context(), model, settings, pool, counted, validation, j.Progress.Advance)
	learners := sequences.Keys(func(key int) bool { return folds[key] != attempts.ValidationFold })
	if err != nil || students >= len(learners) {
		t.Errorf("training ended after %d students of %d, with error %v", students, len(learners), err)
	}
}
