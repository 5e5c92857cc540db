package train

import (
	"context"
	"iter"
	"math/rand/v2"
	"slices"

	"tracebook/features/attempts"
	"tracebook/models/tracing"
)

// round is the windows that are shuffled together, and learned from between two validations.
type round struct {
	epoch     int // from 1
	endsEpoch bool
	windows   []*tracing.Window
}

// rounds come until training stops.
type rounds = iter.Seq2[round, error]

// prepareRounds holds a log of one slice in memory, and streams a larger one.
func prepareRounds(ctx context.Context, sequences *attempts.Sequences, folds []int32, seed uint64) (_ rounds, validation []*tracing.Window, err error) {
	if sequences.IsOneSlice() {
		windows, err := readWindows(ctx, sequences, sequences.Everyone(), folds)
		return heldRounds(windows.fit), windows.validation, err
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

// heldRounds makes an epoch of each round.
func heldRounds(windows []*tracing.Window) rounds {
	return func(yield func(round, error) bool) {
		windows := slices.Clone(windows) // training shuffles them
		for epoch := 1; ; epoch++ {
			if !yield(round{epoch, true, windows}, nil) {
				return
			}
		}
	}
}

// streamedRounds shuffles the students for each epoch, and reads a slice of them for each round.
func streamedRounds(ctx context.Context, sequences *attempts.Sequences, keys []int32, seed uint64) rounds {
	return func(yield func(round, error) bool) {
		random := rand.New(rand.NewPCG(seed, 2))
		for epoch := 1; ; epoch++ {
			shuffle(random, keys)
			runs := sequences.Slices(keys)
			for i, run := range runs {
				windows, err := sequences.AllWindows(ctx, slices.Sorted(slices.Values(run)))
				if !yield(round{epoch, i == len(runs)-1, windows}, err) {
					return
				}
				clear(windows) // the trainer's buffers still point into it
			}
		}
	}
}

// foldedWindows are the windows by their students' part in training, each in order of student and attempt.
type foldedWindows struct{ fit, validation, unseen []*tracing.Window }

func readWindows(ctx context.Context, sequences *attempts.Sequences, keys, folds []int32) (windows foldedWindows, err error) {
	err = sequences.Windows(ctx, keys, func(window *tracing.Window) error {
		switch folds[window.Student] {
		case attempts.ValidationFold:
			windows.validation = append(windows.validation, window)
		case attempts.UnseenFold:
			windows.unseen = append(windows.unseen, window)
		default:
			windows.fit = append(windows.fit, window)
		}
		return nil
	})
	return windows, err
}
