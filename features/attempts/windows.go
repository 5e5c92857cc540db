package attempts

import (
	"context"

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
