package attempts

import (
	"context"
	"errors"

	"tracebook/internal/store"
	"tracebook/models/tracing"
	"tracebook/models/tracing/architectures"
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

// LoadModel fits a stored model to tonight's attempts, and their windows to it. It also returns
// the split that the model was trained under.
func (s *Sequences) LoadModel(ctx context.Context, id int, stored tracing.Stored,
) (model tracing.Model, split Split, err error) {
	isTrained := map[string]bool{}
	for _, tensor := range stored.Tensors {
		for _, key := range tensor.Keys {
			isTrained[key] = true
		}
	}
	// Its items count however rare they are here, so that no student's scores depend on others.
	s.embed(func(it item) bool { return isTrained[it.ID] })
	if model, err = architectures.Load(stored, &s.Catalog); err != nil {
		return model, split, err
	}
	split, err = store.Row[Split](ctx, s.db, "features/sequences:split", store.Params{"id": id})
	if err == nil && model.Recipe.NeedsCounts {
		s.UseEase(s.Folds(split), stored.Ease)
	}
	return model, split, err
}
