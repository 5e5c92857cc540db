package attempts

import (
	"context"
	"fmt"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/zeebo/xxh3"

	"tracebook/internal/store"
)

// buildWindowRows makes the table window_rows for one slice of students, unless it is there
// already: a small log is one slice, which training leaves ready for scoring.
func (s *Sequences) buildWindowRows(ctx context.Context, slice []int32) error {
	basis := fmt.Sprintln(s.Totals.Fingerprint, s.counting.basis, xxh3.Hash(arrow.GetBytes(slice)))
	if built, err := store.SelectOne[string](ctx, s.db, "select getvariable('window_basis')::text"); err != nil || built == basis {
		return err
	}
	if err := s.db.Exec(ctx, dropWindowRows); err != nil {
		return err
	}
	if err := s.buildRecords(ctx, slice); err != nil {
		return err
	}
	if err := s.build(ctx, "windows", "window_openings", "window_rows"); err != nil {
		return err
	}
	return s.db.Exec(ctx, "drop table attempt_records; drop table window_openings; set variable window_basis = "+store.Literal(basis))
}

// buildRecords makes attempt_records: attempt_concepts or, for a model that needs them, attempt_counts.
func (s *Sequences) buildRecords(ctx context.Context, slice []int32) error {
	if s.counting.folds == nil {
		if err := s.choose(ctx, slice); err != nil {
			return err
		}
		if err := s.build(ctx, "attempt_concepts"); err != nil {
			return err
		}
		return s.db.Exec(ctx, "alter table attempt_concepts rename to attempt_records")
	}
	if err := s.placeInContext(ctx, slice); err != nil {
		return err
	}
	if err := s.build(ctx, "attempt_eases", "attempt_counts"); err != nil {
		return err
	}
	s.counting.placed = nil
	return s.db.Exec(ctx, "drop table attempt_contexts; drop table attempt_eases; alter table attempt_counts rename to attempt_records")
}

// choose makes chosen_students and chosen_attempts.
func (s *Sequences) choose(ctx context.Context, slice []int32) error {
	folds := slices.Repeat([]int32{UnseenFold}, len(slice))
	if s.counting.folds != nil {
		for i, key := range slice {
			folds[i] = s.counting.folds[key]
		}
	}
	if err := s.db.Exec(ctx, "create or replace temp table chosen_students (student_key integer, fold integer)"); err != nil {
		return err
	}
	if err := s.db.AppendInOrder(ctx, "chosen_students", slice, folds); err != nil {
		return err
	}
	return s.build(ctx, "chosen_attempts")
}

func (s *Sequences) build(ctx context.Context, tables ...string) error {
	for _, table := range tables {
		if err := s.db.BuildTemporary(ctx, "features/"+table, constants); err != nil {
			return err
		}
	}
	return nil
}

const dropWindowRows = "reset variable window_basis; drop table if exists temp.window_rows;"

// Discard frees the memory of the last windows.
func (s *Sequences) Discard(ctx context.Context) error {
	return s.db.Exec(ctx, dropWindowRows+"drop table if exists temp.chosen_attempts; drop table if exists temp.ease_counts; drop table if exists temp.ease_totals")
}
