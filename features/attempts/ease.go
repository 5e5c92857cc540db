package attempts

import (
	"context"
	"errors"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/zeebo/xxh3"

	"tracebook/internal/store"
	"tracebook/models/tracing"
)

const (
	// easeRows bounds a model's ease. Past it the rarest contexts go, and fall back on broader ones.
	easeRows = 1 << 21
	// easeSlices of students are enough to fill those rows, so a larger log is sampled.
	easeSlices = 16
)

// counting is what the windows' Counts are based on. Its zero value leaves them out.
type counting struct {
	folds  []int32 // by student
	basis  uint64  // a fingerprint of the folds and the ease
	placed []int32 // the students in attempt_contexts
	// waiting is the ease, until windows have to be made with it.
	waiting *tracing.Ease
}

// LearnEase counts right answers among those of the students whom a model will learn from, and
// makes the windows carry Counts that are based on that.
func (s *Sequences) LearnEase(ctx context.Context, keys, folds []int32) (ease tracing.Ease, err error) {
	s.UseEase(folds, ease)
	if err := s.loadEase(ctx); err != nil {
		return ease, err
	}
	for _, slice := range s.Slices(s.Draw(keys, easeSlices*s.SliceSize)) {
		if err := s.addToEase(ctx, slice); err != nil {
			return ease, err
		}
	}
	if err := s.db.Run(ctx, "features/sequences:drop_single_paths"); err != nil {
		return ease, err
	}
	err = s.db.Batches(ctx, "features/sequences:ease", func(batch arrow.RecordBatch) error {
		ease.Contexts = append(ease.Contexts, store.Column[int64](batch, "context")...)
		ease.Folds = append(ease.Folds, store.Column[int32](batch, "fold")...)
		ease.Attempts = append(ease.Attempts, store.Column[int32](batch, "attempts")...)
		ease.Correct = append(ease.Correct, store.Column[int32](batch, "correct")...)
		return nil
	})
	s.counting.basis = basis(folds, ease)
	return ease, errors.Join(err, s.build(ctx, "features/ease_totals"))
}

func (s *Sequences) addToEase(ctx context.Context, slice []int32) error {
	if err := s.placeInContext(ctx, slice); err != nil {
		return err
	}
	if err := s.build(ctx, "features/ease_counts"); err != nil {
		return err
	}
	if rows, err := store.Row[int](ctx, s.db, "features/sequences:ease_rows"); err != nil || rows <= easeRows {
		return err
	}
	return s.db.Run(ctx, "features/sequences:drop_rare_contexts", constants)
}

// UseEase makes the windows carry Counts that are based on a stored model's ease.
func (s *Sequences) UseEase(folds []int32, ease tracing.Ease) {
	s.counting = counting{folds: folds, basis: basis(folds, ease), waiting: &ease}
}

func (s *Sequences) loadEase(ctx context.Context) error {
	ease := s.counting.waiting
	if s.counting.waiting = nil; ease == nil {
		return nil
	}
	if err := s.db.Run(ctx, "features/sequences:begin_ease"); err != nil {
		return err
	}
	columns := store.Columns{
		"context": ease.Contexts, "fold": ease.Folds, "attempts": ease.Attempts, "correct": ease.Correct,
	}
	if err := s.db.Append(ctx, "ease_counts", columns); err != nil {
		return err
	}
	return s.build(ctx, "features/ease_totals")
}

func basis(folds []int32, ease tracing.Ease) uint64 {
	hash := xxh3.New() // whose writes never fail
	_, _ = hash.Write(arrow.GetBytes(ease.Contexts))
	for _, column := range [][]int32{folds, ease.Folds, ease.Attempts, ease.Correct} {
		_, _ = hash.Write(arrow.GetBytes(column))
	}
	return hash.Sum64()
}

// placeInContext chooses some students, and makes their attempt_contexts.
func (s *Sequences) placeInContext(ctx context.Context, slice []int32) error {
	if slices.Equal(slice, s.counting.placed) {
		return nil
	}
	s.counting.placed = slice
	return s.choose(ctx, slice, "features/attempt_contexts")
}
