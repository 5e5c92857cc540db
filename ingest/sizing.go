package ingest

import (
	"context"
	"math"

	"tracebook/internal/store"
)

const (
	mergeBytesPerRow = 1500 // of DuckDB's memory, with room for the staged rows that wait
	maxSliceRows     = 2 << 20
	bytesPerReader   = 256 << 20

	// A batch is compared with the whole store, so it holds at least this share of what is stored.
	// However many files come, their batches then read the store about five times in all.
	storeShare = 4
)

// sizing is how the work is divided.
type sizing struct {
	sliceRows    int  // how many log rows are merged at once
	readers      int  // how many logs may be read at once
	alwaysMerges bool // plain logs take no short cut
}

func newSizing(ctx context.Context, db *store.DB) (sizing, error) {
	memory, err := db.MemoryLimit(ctx)
	return sizing{
		sliceRows: int(max(1, min(memory/mergeBytesPerRow, maxSliceRows))),
		readers:   int(min(memory/bytesPerReader, maxReaders)),
	}, err
}

// batchRows is how many rows are staged before they are committed, at the end of a file. Small
// files share a batch, since each costs a few queries and a sync.
func (l *loader) batchRows(ctx context.Context) (int, error) {
	if !l.folder.isFacts {
		return math.MaxInt, nil
	}
	stored, err := store.SelectOne[int](ctx, l.DB, "select count(*) from "+l.folder.tables[0])
	return max(l.sliceRows/2, stored/storeShare, 1), err
}
