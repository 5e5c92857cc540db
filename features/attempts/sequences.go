package attempts

import (
	"context"
	"errors"

	"tracebook/internal/store"
	"tracebook/models/tracing"
)

// Sequences is the way from the feature tables to a tracing model's input. It keeps temporary
// tables on its connection, and occupies the connection while it streams.
type Sequences struct {
	Catalog  tracing.Catalog
	Students []Student // by key
	Totals   Totals

	population
	db         *store.DB
	exercises  map[int64]int32
	items      []item  // by key
	embeddings []int32 // by item key: its place in Catalog.Items, or -1
	counting   counting
}

// Student is what decides a student's part in training.
type Student struct {
	IsHeldOut      bool
	Lot            int32 // a hash of the id, independent of IsHeldOut
	FirstAttemptID int64
	member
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

// ReadTotals describes the attempts without reading them.
func ReadTotals(ctx context.Context, db *store.DB) (Totals, error) {
	return store.Row[Totals](ctx, db, "features/sequences:totals")
}

// OpenSequences reads what the windows refer to.
func OpenSequences(ctx context.Context, db *store.DB) (_ *Sequences, err error) {
	s := &Sequences{db: db, exercises: map[int64]int32{}}
	var exercises []struct {
		ID       int64
		Concepts []int32
	}
	s.Totals, err = ReadTotals(ctx, db)
	if err := errors.Join(err,
		store.Fill(ctx, db, &s.Students, "features/sequences:students", constants),
		store.Fill(ctx, db, &s.Catalog.Concepts, "features/sequences:concepts"),
		store.Fill(ctx, db, &s.items, "features/sequences:items"),
		store.Fill(ctx, db, &exercises, "features/sequences:exercises")); err != nil {
		return nil, err
	}
	s.population, err = newPopulation(ctx, db, s.Students)
	for i, exercise := range exercises {
		s.exercises[exercise.ID] = int32(i)
		s.Catalog.Exercises = append(s.Catalog.Exercises, exercise.Concepts)
	}
	s.embed(func(it item) bool { return it.IsCommon })
	return s, err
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
