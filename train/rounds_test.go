package train

import (
	"slices"
	"testing"

	"tracebook/features"
	"tracebook/features/attempts"
	"tracebook/internal/job"
	"tracebook/internal/job/jobtest"
	"tracebook/internal/numeric/parallel"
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
	for round, err := range rounds {
		jobtest.Must(t, err)
		if steps := 20 * len(round.Windows); steps > sequences.SliceSize+20 {
			t.Fatalf("a round holds %d steps", steps)
		}
		for _, window := range round.Windows {
			epochs[round.Epoch-1] = append(epochs[round.Epoch-1], window.Student)
		}
		if round.EndsEpoch && round.Epoch == len(epochs) {
			break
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
	var last training.Round
	_, err = training.Fit(t.Context(), model, training.Settings(j.Settings.Tracing), pool,
		func(yield func(training.Round, error) bool) {
			all(func(r training.Round, err error) bool {
				last = r
				return yield(r, err)
			})
		}, validation, j.Progress.Advance)
	if err != nil || last.Epoch != 1 || last.EndsEpoch {
		t.Errorf("training ended in epoch %d, at its end: %v, with error %v", last.Epoch, last.EndsEpoch, err)
	}
}
