package attempts

import (
	"context"
	"errors"

	"tracebook/internal/store"
	"tracebook/models/tracing"
	"tracebook/sql"
)

// Sequences is the way from the feature tables to a tracing model's input. It keeps temporary
// tables on its connection, and occupies the connection while it streams.
type Sequences struct {
	Catalog  tracing.Catalog
	Students []Student // by key
	Totals   Totals

	slicer
	db         *store.DB
	exercises  map[int64]int32
	items      []item  // by key
	embeddings []int32 // by item key: its place in Catalog.Items, or -1
	counting   counting
}

// Student is what decides a student's part in training, and the code that their scores go by.
type Student struct {
	IsHeldOut      bool
	Lot            int32 // a hash of the id, independent of IsHeldOut
	FirstAttemptID int64
	Code           int64
	Size           int // about how many attempts of one concept would take the same memory
}

type item struct {
	ID       string
	IsCommon bool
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
			fill(ctx, db, &s.Students, sql.Text("features/student_sizes")),
			fill(ctx, db, &s.Catalog.Concepts, "select traced_as from concepts order by concept_key"),
			fill(ctx, db, &s.items, "select item_id, is_common from items order by item_key"),
			fill(ctx, db, &exercises, "select exercise_id, list_sort(list(concept_key)) as concepts from exercises group by exercise_id order by concepts"),
			s.sizeSlices(ctx, db, s.describeStudent))
	}
	if err != nil {
		return nil, err
	}
	for i, exercise := range exercises {
		s.exercises[exercise.ID] = int32(i)
		s.Catalog.Exercises = append(s.Catalog.Exercises, exercise.Concepts)
	}
	s.embed(func(it item) bool { return it.IsCommon })
	return s, nil
}

func (s *Sequences) describeStudent(key int32) (size int, code int64) {
	return s.Students[key].Size, s.Students[key].Code
}

// embed chooses the items of the catalog.
func (s *Sequences) embed(isEmbedded func(item) bool) {
	s.Catalog.Items, s.embeddings = nil, make([]int32, len(s.items))
	for key, it := range s.items {
		if s.embeddings[key] = -1; isEmbedded(it) {
			s.embeddings[key], s.Catalog.Items = int32(len(s.Catalog.Items)), append(s.Catalog.Items, it.ID)
		}
	}
}

func fill[T any](ctx context.Context, db *store.DB, rows *[]T, query string) (err error) {
	*rows, err = store.Select[T](ctx, db, query, constants)
	return err
}
