package attempts

import (
	"context"
	"errors"
	"fmt"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/zeebo/xxh3"

	"tracebook/internal/store"
)

// buildWindowRows makes the table window_rows for one slice of students, unless it is there
// already: a small log is one slice, which training leaves ready for scoring.
func (s *Sequences) buildWindowRows(ctx context.Context, slice []int32) error {
	basis := fmt.Sprintln(s.Totals.Fingerprint, s.counting.basis, xxh3.Hash(arrow.GetBytes(slice)))
	if err := s.db.Run(ctx, "features/sequences:begin_basis"); err != nil {
		return err
	}
	if built, err := store.Row[string](ctx, s.db, "features/sequences:basis"); err != nil || built == basis {
		return err
	}
	if err := s.db.Drop(ctx, "window_basis", "window_rows"); err != nil {
		return err
	}
	records, err := s.buildRecords(ctx, slice)
	if err != nil {
		return err
	}
	for _, table := range []string{"features/window_openings", "features/window_rows"} {
		if err := s.db.BuildTemporary(ctx, table, constants, store.Params{"records": records}); err != nil {
			return err
		}
	}
	return errors.Join(s.db.Drop(ctx, records, "window_openings"),
		s.db.Run(ctx, "features/sequences:set_basis", store.Params{"basis": basis}))
}

// buildRecords makes attempt_concepts or, for a model that needs them, attempt_counts, and says which.
func (s *Sequences) buildRecords(ctx context.Context, slice []int32) (table string, err error) {
	if s.counting.folds == nil {
		return "attempt_concepts", s.choose(ctx, slice, "features/attempt_concepts")
	}
	if err := errors.Join(s.loadEase(ctx), s.placeInContext(ctx, slice)); err != nil {
		return "", err
	}
	if err := s.build(ctx, "features/attempt_eases", "features/attempt_counts"); err != nil {
		return "", err
	}
	s.counting.placed = nil
	return "attempt_counts", s.db.Drop(ctx, "attempt_contexts", "attempt_eases")
}

// choose makes chosen_students and chosen_attempts, and from them a table.
func (s *Sequences) choose(ctx context.Context, slice []int32, table string) error {
	folds := make([]int32, len(slice)) // only Counts depend on them
	for i := 0; i < len(slice) && s.counting.folds != nil; i++ {
		folds[i] = s.counting.folds[slice[i]]
	}
	if err := chooseStudents(ctx, s.db, store.Columns{"student_key": slice, "fold": folds}); err != nil {
		return err
	}
	return s.build(ctx, "features/chosen_attempts", table)
}

func chooseStudents(ctx context.Context, db *store.DB, students store.Columns) error {
	if err := db.Run(ctx, "features/sequences:begin_choice"); err != nil {
		return err
	}
	return db.Append(ctx, "chosen_students", students)
}

func (s *Sequences) build(ctx context.Context, tables ...string) error {
	for _, table := range tables {
		if err := s.db.BuildTemporary(ctx, table, constants); err != nil {
			return err
		}
	}
	return nil
}

// Discard frees the memory of the last windows.
func (s *Sequences) Discard(ctx context.Context) error {
	return s.db.Drop(ctx, "window_basis", "window_rows", "chosen_attempts", "ease_counts", "ease_totals")
}
