package features

import (
	"context"
	"errors"

	"tracebook/internal/kt"
	"tracebook/internal/store"
)

// Sequences is the way from the feature tables to a tracing model's input. It keeps temporary
// tables on its connection, and occupies the connection while it streams.
type Sequences struct {
	Catalog      kt.Catalog
	Students     []Student // by key
	ConceptCodes []int64   // by key
	Totals       Totals
	db           *store.DB
	exercises    map[int64]int32
	chosen       []int32 // the keys of the students whose windows are read; nil for all
}

// Student is what decides a student's part in training, and the code that their scores go by.
type Student struct {
	IsHeldOut      bool
	Lot            int32 // a hash of the id, independent of IsHeldOut
	FirstAttemptID int64
	Code           int64
}

// Totals describe the attempts as a whole.
type Totals struct {
	Attempts      int
	LastAttemptID int64
	Fingerprint   string
}

// OpenSequences reads what the windows refer to.
func OpenSequences(ctx context.Context, db *store.DB) (_ *Sequences, err error) {
	s := &Sequences{db: db, exercises: map[int64]int32{}}
	var exercises []struct {
		ID       int64
		Concepts []int32
	}
	if s.Totals, err = store.SelectOne[Totals](ctx, db, "from attempt_totals"); err == nil {
		err = errors.Join(
			fill(ctx, db, &s.Students, "select is_held_out, lot, first_attempt_id, student_code from students order by student_key"),
			fill(ctx, db, &s.Catalog.Concepts, "select traced_as from concepts order by concept_key"),
			fill(ctx, db, &s.ConceptCodes, "select concept_code from concepts order by concept_key"),
			fill(ctx, db, &s.Catalog.Items, "select item_id from items where embedding_key >= 0 order by embedding_key"),
			fill(ctx, db, &exercises, "select exercise_id, list_sort(list(concept_key)) as concepts from exercises group by exercise_id order by concepts"),
			db.Exec(ctx, withoutCounts+"; create or replace temp view chosen_windows as from windows"))
	}
	if err != nil {
		return nil, err
	}
	for i, exercise := range exercises {
		s.exercises[exercise.ID] = int32(i)
		s.Catalog.Exercises = append(s.Catalog.Exercises, exercise.Concepts)
	}
	return s, nil
}

// Choose leaves out of the windows, and of their counts, all students but those with these keys.
// Call it before UseEase.
func (s *Sequences) Choose(ctx context.Context, keys []int32) error {
	if len(keys) == len(s.Students) {
		return nil
	}
	s.chosen = append([]int32{}, keys...)
	if err := s.db.Exec(ctx, `
		create or replace temp table chosen_students (student_key integer);
		create or replace temp view chosen_windows as from windows semi join chosen_students using (student_key)`); err != nil {
		return err
	}
	return s.db.Append(ctx, "chosen_students", keys)
}

func fill[T any](ctx context.Context, db *store.DB, rows *[]T, query string) (err error) {
	*rows, err = store.Select[T](ctx, db, query)
	return err
}

// Split says which students a model learned from.
type Split struct {
	LastAttemptID int64
	HasValidation bool
}

// SplitNow is the split of a model trained on the attempts as they are.
func (s *Sequences) SplitNow() Split {
	heldOut := 0
	for _, student := range s.Students {
		if student.IsHeldOut {
			heldOut++
		}
	}
	return Split{s.Totals.LastAttemptID, 0 < heldOut && heldOut < len(s.Students)}
}

// Folds gives each student's fold under a split.
func (s *Sequences) Folds(split Split) []int32 {
	folds := make([]int32, len(s.Students))
	for i, student := range s.Students {
		switch {
		case student.FirstAttemptID > split.LastAttemptID:
			folds[i] = UnseenFold
		case student.IsHeldOut && split.HasValidation:
			folds[i] = ValidationFold
		default:
			folds[i] = student.FitFold()
		}
	}
	return folds
}
