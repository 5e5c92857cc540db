package merge

import (
	"cmp"
	"context"

	"tracebook/ingest/schema"
	"tracebook/internal/store"
)

const (
	mergeBytesPerRow = 1500 // of DuckDB's memory, with room for the staged rows that wait
	maxSliceRows     = 2 << 20

	// Up to so many slices, each scans all the rows for its own; beyond, sorting them once costs less.
	maxUnsortedSlices = 12
)

// isPlain reports whether the staged rows are logs of which none can repeat or clash with another
// row, so that they need no merge. A property test holds its verdict to the merge's result.
func (b *Batch) isPlain(ctx context.Context) (bool, error) {
	if b.folder != schema.Logs || b.AlwaysMerges {
		return false, nil
	}
	span, err := store.Row[struct {
		FirstTime, LastTime int64
		IsTimed, HasEvents  bool
	}](ctx, b.DB, "staging/plain_logs:span")
	if err != nil || !span.IsTimed {
		return false, err
	}
	return store.Row[bool](ctx, b.DB, "staging/plain_logs:are_new",
		store.Params{"first_time": span.FirstTime, "last_time": span.LastTime, "has_events": span.HasEvents})
}

// compareLogs works out what the staged logs would change.
func (b *Batch) compareLogs(ctx context.Context) error {
	if err := b.DB.BuildTemporary(ctx, "staging/student_keys"); err != nil {
		return err
	}
	err := b.eachSlice(ctx, "staging/clashing_logs", "staging/logs:compare", "staging/logs:find_additions")
	return cmp.Or(err, b.DB.Insert(ctx, "clashes", "staging/logs:retaken_quizzes"))
}

// eachSlice runs named statements on merged_logs, a slice of students at a time, so that a file of any size needs
// the same memory. The store is read once, and not for each slice.
func (b *Batch) eachSlice(ctx context.Context, names ...string) error {
	if err := cmp.Or(b.DB.Run(ctx, "staging/logs:begin"), b.DB.BuildTemporary(ctx, "staging/related_logs")); err != nil {
		return err
	}
	rows, err := store.Row[int](ctx, b.DB, "staging/logs:rows")
	count := b.SliceSize.Count(rows)
	params := store.Params{"first": b.First, "slices": count, "is_sorted": count > maxUnsortedSlices}
	err = cmp.Or(err, b.DB.BuildTemporary(ctx, "staging/logs:sorted_logs", params))
	for slice := 0; slice < count && err == nil; slice++ {
		if err = b.DB.BuildTemporary(ctx, "staging/merged_logs", params, store.Params{"slice": slice}); err == nil {
			err = cmp.Or(b.run(ctx, params, names...), b.DB.Drop(ctx, "temp.merged_logs"))
		}
		b.Progress.Advance("merging logs", slice+1, count)
	}
	return err
}
