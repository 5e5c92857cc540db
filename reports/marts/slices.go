package marts

import (
	"context"
	"errors"
	"maps"

	"tracebook/internal/slicer"
	"tracebook/internal/store"
)

// bytesPerSlicedRow leaves room for two marts at once, and for the tables that they read and write.
const bytesPerSlicedRow = 1200

// MostSlicedRows holds however much memory there is, since larger joins and sorts are slower by the row.
var MostSlicedRows uint64 = 2_000_000

// SliceSize is how many attempts and concepts are published at a time.
func SliceSize(ctx context.Context, db *store.DB) (slicer.Size, error) {
	return slicer.SizeFor(ctx, db, bytesPerSlicedRow, MostSlicedRows)
}

// everyone is the slice with no bounds.
var everyone = store.Params{"first_id": nil, "next_id": nil, "first_key": nil, "next_key": nil}

// sliceStudents gives the bounds of each slice, for in_slice. They leave no gap, since a student who has only
// written, or who has left, is in no list here.
func sliceStudents(ctx context.Context, db *store.DB) ([]store.Params, error) {
	size, err := SliceSize(ctx, db)
	sizes, unread := store.Rows[int](ctx, db, "reports/slices:sizes")
	if err := errors.Join(err, unread); err != nil {
		return nil, err
	}
	bounds, key := []store.Params{maps.Clone(everyone)}, 0
	for _, slice := range slicer.Cut(size, sizes, func(size int) int { return size }) {
		if key += len(slice); key < len(sizes) {
			id, err := store.Row[string](ctx, db, "reports/slices:id", store.Params{"key": key})
			if err != nil {
				return nil, err
			}
			maps.Copy(bounds[len(bounds)-1], store.Params{"next_id": id, "next_key": key})
			bounds = append(bounds, store.Params{"first_id": id, "first_key": key, "next_id": nil, "next_key": nil})
		}
	}
	return bounds, nil
}
