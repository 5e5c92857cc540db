package features

import (
	"context"
	"fmt"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/zeebo/xxh3"

	"tracebook/internal/kt"
	"tracebook/internal/store"
	"tracebook/sql"
)

// A student's fold says whose answers may set the ease that they are shown. Those whom a model
// is fitted to have a fold below ValidationFold.
const (
	ValidationFold = 5
	UnseenFold     = 6
)

// FitFold is the student's fold if the model is fitted to them.
func (s Student) FitFold() int32 { return s.Lot % ValidationFold }

// LearnEase counts right answers among the students whom a model will learn from, and makes
// the windows carry Counts that are based on that.
func (s *Sequences) LearnEase(ctx context.Context, folds []int32) (ease kt.Ease, err error) {
	if err := s.placeInContext(ctx, folds); err != nil {
		return ease, err
	}
	if err := s.db.BuildTemporary(ctx, "features/ease_counts", constants); err != nil {
		return ease, err
	}
	if err := s.db.Stream(ctx, "from ease_counts", func(batch arrow.RecordBatch) error {
		ease.Contexts, ease.Folds = append(ease.Contexts, store.Numbers[int64](batch, 0)...), append(ease.Folds, store.Numbers[int32](batch, 1)...)
		ease.Attempts, ease.Correct = append(ease.Attempts, store.Numbers[int32](batch, 2)...), append(ease.Correct, store.Numbers[int32](batch, 3)...)
		return nil
	}); err != nil {
		return ease, err
	}
	return ease, s.count(ctx, s.basis(folds, ease))
}

// UseEase makes the windows carry Counts that are based on a stored model's ease. On a night
// with training, they are there already.
func (s *Sequences) UseEase(ctx context.Context, folds []int32, ease kt.Ease) error {
	basis := s.basis(folds, ease)
	counted, err := store.SelectOne[string](ctx, s.db, "select getvariable('counts_basis')::text")
	if err != nil {
		return err
	}
	if counted == basis {
		return s.db.Exec(ctx, withCounts)
	}
	if err := s.placeInContext(ctx, folds); err != nil {
		return err
	}
	if err := s.db.Exec(ctx, "create or replace temp table ease_counts (context bigint, fold integer, attempts integer, correct integer)"); err != nil {
		return err
	}
	if err := s.db.Append(ctx, "ease_counts", ease.Contexts, ease.Folds, ease.Attempts, ease.Correct); err != nil {
		return err
	}
	return s.count(ctx, basis)
}

// basis is a fingerprint of all that attempt_counts is made from.
func (s *Sequences) basis(folds []int32, ease kt.Ease) string {
	hash := xxh3.New() // whose writes never fail
	_, _ = hash.Write(arrow.GetBytes(ease.Contexts))
	for _, column := range [][]int32{s.chosen, folds, ease.Folds, ease.Attempts, ease.Correct} {
		_, _ = hash.Write(arrow.GetBytes(column))
	}
	return fmt.Sprintln(s.Totals.Fingerprint, s.chosen == nil, hash.Sum64())
}

func (s *Sequences) placeInContext(ctx context.Context, folds []int32) error {
	keys := make([]int32, len(folds))
	for i := range keys {
		keys[i] = int32(i)
	}
	if err := s.db.Exec(ctx, "create or replace temp table student_folds (student_key integer, fold integer)"); err != nil {
		return err
	}
	if err := s.db.Append(ctx, "student_folds", keys, folds); err != nil {
		return err
	}
	if err := s.db.Exec(ctx, "delete from student_folds where student_key not in (select student_key from chosen_windows)"); err != nil {
		return err
	}
	return s.db.BuildTemporary(ctx, "features/attempt_contexts", constants)
}

func (s *Sequences) count(ctx context.Context, basis string) error {
	if err := s.db.Exec(ctx, sql.Text("features/macros")); err != nil {
		return err
	}
	for _, query := range []string{"features/attempt_eases", "features/attempt_counts"} {
		if err := s.db.BuildTemporary(ctx, query, constants); err != nil {
			return err
		}
	}
	return s.db.Exec(ctx, "drop table attempt_contexts; drop table ease_counts; drop table attempt_eases;"+
		"set variable counts_basis = "+store.Literal(basis)+";"+withCounts)
}

// The windows carry the columns of window_counts, which has none until a model asks for them.
const (
	withCounts    = "create or replace temp view window_counts as from attempt_counts"
	withoutCounts = "create or replace temp view window_counts as select 0 as student_key, 0 as attempt_number, 0 as concept_key limit 0"
)

// countColumns are one batch's columns of attempt_counts.
type countColumns struct {
	known                            [kt.KnownCount][]float32
	items                            []int32
	surprises, nextAnswers, nextEdge []float32
}

// readCountColumns returns nil if the batch has none.
func readCountColumns(batch arrow.RecordBatch) *countColumns {
	if !batch.Schema().HasField("surprise") {
		return nil
	}
	index := func(name string) int { return batch.Schema().FieldIndices(name)[0] }
	floats := func(name string) []float32 {
		return store.Numbers[float32](batch, index(name))
	}
	c := &countColumns{
		items:     store.Numbers[int32](batch, index("embedding_key")),
		surprises: floats("surprise"), nextAnswers: floats("next_answer"), nextEdge: floats("next_edge"),
	}
	for i, name := range kt.KnownNames {
		c.known[i] = floats(name)
	}
	return c
}

func (c *countColumns) row(i int) kt.Counts {
	counts := kt.Counts{Item: c.items[i], Surprise: c.surprises[i], NextAnswer: c.nextAnswers[i], NextEdge: c.nextEdge[i]}
	for k, column := range &c.known {
		counts.Known[k] = column[i]
	}
	return counts
}
