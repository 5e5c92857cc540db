package train

import (
	"context"
	"math/rand/v2"
	"slices"

	"tracebook/features/attempts"
	"tracebook/models/tracing"
	"tracebook/models/tracing/training"
)

// prepareRounds holds a log of one slice in memory. Of a larger one it shuffles the students for each epoch,
// and reads a slice of them for each round.
func prepareRounds(ctx context.Context, sequences *attempts.Sequences, folds []int32, seed uint64,
) (_ training.Epoch, validation []*tracing.Window, err error) {
	if sequences.IsOneSlice() {
		windows, err := sequences.WindowsByFold(ctx, sequences.Everyone(), folds)
		return training.InOneRound(windows.Fit), windows.Validation, err
	}
	validation, err = sequences.AllWindows(ctx, judges(sequences, folds))
	learners := sequences.Keys(func(key int) bool { return folds[key] < attempts.ValidationFold })
	random := rand.New(rand.NewPCG(seed, 2))
	return func(yield func([]*tracing.Window, error) bool) {
		random.Shuffle(len(learners), func(i, j int) { learners[i], learners[j] = learners[j], learners[i] })
		for _, slice := range sequences.Slices(learners) {
			windows, err := sequences.AllWindows(ctx, slices.Sorted(slices.Values(slice)))
			if !yield(windows, err) {
				return
			}
			clear(windows) // the trainer's buffers still point into it
		}
	}, validation, err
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
