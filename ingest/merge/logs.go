package merge

import (
	"cmp"
	"context"

	"tracebook/internal/store"
)

const (
	mergeBytesPerRow = 1500 // of DuckDB's memory, with room for the staged rows that wait
	maxSliceRows     = 2 << 20

	// Up to so many slices, each scans all the rows for its own; beyond, sorting them once costs less.
	maxUnsortedSlices = 12
)

// compareLogs works out what the staged logs would change.
func (b *Batch) compareLogs(ctx context.Context) error {
	hasRepeats := false
	err := b.eachSlice(ctx, func() (err error) {
		if !hasRepeats {
			hasRepeats, err = true, b.build(ctx, nil, "staging/student_keys", "staging/said_before")
		}
		return cmp.Or(err, b.build(ctx, nil, "staging/compared_logs"),
			b.run(ctx, nil, "staging/clashing_logs", "staging/logs:count_repeats", "staging/logs:find_changes"))
	})
	if err != nil || !hasRepeats && !b.hasEarlierVersions() {
		return err
	}
	err = b.build(ctx, nil, "staging/edited_logs:edited_files")
	if b.hasEarlierVersions() {
		err = cmp.Or(err, b.withdrawAttempts(ctx))
	}
	if hasRepeats {
		err = cmp.Or(err, b.DB.Run(ctx, "staging/edited_logs:withdraw_concepts"),
			b.DB.Insert(ctx, "clashes", "staging/logs:doubtful_changes"))
	}
	return err
}

func (b *Batch) withdrawAttempts(ctx context.Context) error {
	if err := b.build(ctx, b.span, "staging/edited_logs:departed_attempts"); err != nil {
		return err
	}
	if count, err := b.count(ctx, "departed_attempts"); err != nil || count == 0 {
		return err
	}
	return b.DB.Run(ctx, "staging/edited_logs:withdraw_attempts")
}

// eachSlice does some work on merged_logs, a slice of students at a time, so that a file of any size needs the same
// memory. The store is read once, and not for each slice. Students who have only new attempts are in no slice.
func (b *Batch) eachSlice(ctx context.Context, work func() error) error {
	span, err := store.Row[struct {
		FirstTime, LastTime     int64
		HasEvents, HasMixedKeys bool
	}](ctx, b.DB, "staging/logs:span")
	b.span = store.Params{
		"first_time": span.FirstTime, "last_time": span.LastTime, "has_events": span.HasEvents,
		"has_mixed_keys": span.HasMixedKeys || b.MergesEveryone,
		"has_untimed":    b.surveys["answered_at"].shows(hasBlank),
	}
	err = cmp.Or(err, b.DB.Run(ctx, "staging/logs:begin"), b.build(ctx, b.span, "staging/merging_students"))
	students, ofCount := b.count(ctx, "merging_students")
	if err := cmp.Or(err, ofCount); err != nil || students == 0 {
		return err
	}
	err = b.build(ctx, nil, "staging/logs:quiz_files", "staging/related_logs")
	rows, ofCount := store.Row[int](ctx, b.DB, "staging/logs:rows")
	count := b.SliceSize.Count(rows)
	params := store.Params{"slices": count, "is_sorted": count > maxUnsortedSlices}
	err = cmp.Or(err, ofCount, b.build(ctx, params, "staging/logs:sorted_logs"))
	for slice := 0; slice < count && err == nil; slice++ {
		params["slice"] = slice
		if err = b.build(ctx, params, "staging/merged_logs"); err == nil {
			err = cmp.Or(work(), b.DB.Drop(ctx, "temp.merged_logs", "temp.compared_logs"))
		}
		b.Progress.Advance("merging logs", slice+1, count)
	}
	return err
}

// storeLogs stores the new attempts, and makes anew those that have changed. Most nights change none.
func (b *Batch) storeLogs(ctx context.Context) error {
	err := b.DB.Run(ctx, b.sql.store)
	if b.surveys["school_id"].shows(hasValue) {
		err = cmp.Or(err, b.DB.Run(ctx, "staging/logs:store_schools"))
	}
	if b.surveys["class_id"].shows(hasValue) {
		err = cmp.Or(err, b.DB.Run(ctx, "staging/logs:store_classes"))
	}
	changes, ofChanges := store.Row[int](ctx, b.DB, "staging/logs:changes")
	if err := cmp.Or(err, ofChanges); err != nil || changes == 0 {
		return err
	}
	return b.run(ctx, nil, "staging/logs:store_changes", b.sql.rebuild)
}
