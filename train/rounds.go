package train

import (
	"context"
	"math/rand/v2"
	"slices"

	"tracebook/features/attempts"
	"tracebook/models/tracing"
	"tracebook/models/tracing/training"
)

// prepareRounds holds a log of one slice in memory, and streams a larger one.
func prepareRounds(ctx context.Context, sequences *attempts.Sequences, folds []int32, seed uint64,
) (_ training.Rounds, validation []*tracing.Window, err error) {
	if sequences.IsOneSlice() {
		windows, err := sequences.WindowsByFold(ctx, sequences.Everyone(), folds)
		return training.Epochs(windows.Fit), windows.Validation, err
	}
	validation, err = sequences.AllWindows(ctx, judges(sequences, folds))
	learners := sequences.Keys(func(key int) bool { return folds[key] < attempts.ValidationFold })
	return streamedRounds(ctx, sequences, learners, seed), validation, err
}

// judges are the held-out students who stop training and decide between models: all of a small
// log's, and a quarter of a slice of a large one's.
func judges(sequences *attempts.Sequences, folds []int32) []int32 {
	heldOut := sequences.Keys(func(key int) bool { return folds[key] == attempts.ValidationFold })
	if sequences.IsOneSlice() {
		return heldOut
	}
	return sequences.Draw(heldOut, sequences.SliceSize/4)
}

// streamedRounds shuffles the students for each epoch, and reads a slice of them for each round.
func streamedRounds(ctx context.Context, sequences *attempts.Sequences, keys []int32, seed uint64) training.Rounds {
	return func(yield func(training.Round, error) bool) {
		random := rand.New(rand.NewPCG(seed, 2))
		for epoch := 1; ; epoch++ {
			random.Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
			runs := sequences.Slices(keys)
			for i, run := range runs {
				windows, err := sequences.AllWindows(ctx, slices.Sorted(slices.Values(run)))
				if !yield(training.Round{Epoch: epoch, EndsEpoch: i == len(runs)-1, Windows: windows}, err) {
					return
				}
				clear(windows) // the trainer's buffers still point into it
			}
		}
	}
}
