package attempts

import (
	"context"

	"github.com/apache/arrow-go/v18/arrow"

	"tracebook/internal/store"
	"tracebook/models/tracing"
)

// Windows streams every window of some students, whose keys rise, in order of student and
// attempt. The caller may keep them.
func (s *Sequences) Windows(ctx context.Context, keys []int32, each func(*tracing.Window) error) error {
	for _, slice := range s.Slices(keys) {
		if err := s.buildWindowRows(ctx, slice); err != nil {
			return err
		}
		r := windowReader{Sequences: s, each: each}
		if err := s.db.Batches(ctx, "features/sequences:window_rows", r.read); err != nil {
			return err
		}
		if err := r.handOver(); err != nil {
			return err
		}
	}
	return nil
}

// AllWindows returns what Windows streams, for students who are few enough to hold.
func (s *Sequences) AllWindows(ctx context.Context, keys []int32) (windows []*tracing.Window, err error) {
	err = s.Windows(ctx, keys, func(window *tracing.Window) error {
		windows = append(windows, window)
		return nil
	})
	return windows, err
}

// FoldedWindows are the windows by their students' part in training, each in order of student and attempt.
type FoldedWindows struct{ Fit, Validation, Unseen []*tracing.Window }

// WindowsByFold is AllWindows, parted by the students' folds.
func (s *Sequences) WindowsByFold(ctx context.Context, keys, folds []int32) (windows FoldedWindows, err error) {
	all, err := s.AllWindows(ctx, keys)
	for _, window := range all {
		switch folds[window.Student] {
		case ValidationFold:
			windows.Validation = append(windows.Validation, window)
		case UnseenFold:
			windows.Unseen = append(windows.Unseen, window)
		default:
			windows.Fit = append(windows.Fit, window)
		}
	}
	return windows, err
}

// windowReader gathers the rows of window_rows into windows.
type windowReader struct {
	*Sequences
	each         func(*tracing.Window) error
	window       tracing.Window // its slices serve again for the next
	conceptsLeft int            // of the step or tally being read, which has a row for each
}

func (r *windowReader) read(batch arrow.RecordBatch) error {
	students, firstAttempts := store.Column[int32](batch, "student_key"), store.Column[int32](batch, "first_attempt")
	warmUps, attemptNumbers := store.Column[int32](batch, "warm_up"), store.Column[int32](batch, "attempt_number")
	exercises, answers := store.Column[int64](batch, "exercise_id"), store.Column[int32](batch, "is_correct")
	concepts, changes := store.Column[int32](batch, "concept_key"), store.Column[float32](batch, "cpc_change")
	tallies, recent := store.Column[float32](batch, "attempts"), store.Column[float32](batch, "recent_attempts")
	counts, window := r.countsOf(batch), &r.window
	for i, student := range students {
		if window.Student != student || window.FirstAttempt != firstAttempts[i] {
			if err := r.handOver(); err != nil {
				return err
			}
			window.Student, window.FirstAttempt, window.WarmUp = student, firstAttempts[i], int(warmUps[i])
		}
		isOpening := attemptNumbers[i] == 0
		if r.conceptsLeft == 0 {
			step := tracing.Step{Exercise: r.exercises[exercises[i]], IsCorrect: answers[i] == 1}
			r.conceptsLeft = len(r.Catalog.Exercises[step.Exercise])
			if isOpening {
				window.Opening = append(window.Opening, tracing.Tally{Step: step, Count: tallies[i], Recent: recent[i]})
			} else {
				window.Steps = append(window.Steps, step)
			}
		}
		r.conceptsLeft--
		if change := (tracing.CPCChange{Concept: concepts[i], Change: changes[i]}); !isOpening {
			window.CPC = append(window.CPC, change)
			if counts != nil {
				window.Counts = append(window.Counts, counts(i))
			}
		} else if change.Change != 0 {
			window.OpeningCPC = append(window.OpeningCPC, change)
		}
	}
	return nil
}

// handOver passes on a copy of the window read so far, with no room to spare.
func (r *windowReader) handOver() error {
	window := r.window
	if len(window.Steps) == 0 {
		return nil
	}
	window.Steps, window.CPC, window.Counts = take(&r.window.Steps), take(&r.window.CPC), take(&r.window.Counts)
	window.Opening, window.OpeningCPC = take(&r.window.Opening), take(&r.window.OpeningCPC)
	return r.each(&window)
}

// take copies a buffer and empties it.
func take[T any](buffer *[]T) []T {
	taken := append([]T(nil), *buffer...)
	*buffer = (*buffer)[:0]
	return taken
}

// countsOf returns a reader of a batch's rows of attempt_counts, or nil if it has none.
func (s *Sequences) countsOf(batch arrow.RecordBatch) func(row int) tracing.Counts {
	if !batch.Schema().HasField("surprise") {
		return nil
	}
	surprises, partials := store.Column[float32](batch, "surprise"), store.Column[float32](batch, "partial")
	items, known := store.Column[int32](batch, "item_key"), new([tracing.KnownCount][]float32)
	for k, name := range tracing.KnownNames {
		known[k] = store.Column[float32](batch, name)
	}
	return func(row int) tracing.Counts {
		counts := tracing.Counts{Item: s.embeddings[items[row]], Surprise: surprises[row], Partial: partials[row]}
		for k, column := range known {
			counts.Known[k] = column[row]
		}
		return counts
	}
}
