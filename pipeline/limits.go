package pipeline

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"runtime/debug"
	"sync"

	"tracebook/internal/config"
	"tracebook/internal/store"
)

// The shares of memory_limit, once the program itself has its place. The rest is for what neither
// counts: stacks, Arrow batches and what the allocators hold back.
const (
	programBytes = 64 << 20
	duckDBShare  = 0.6
	goShare      = 0.3
)

// duckDBDefaultShare is the part of the machine's or cgroup's memory that DuckDB takes unless told.
const duckDBDefaultShare = 0.8

// ballast is never touched, so it takes no memory. It spares a small heap the collections that
// would come each time it doubled, which cost a short run a tenth of its time.
var (
	ballast   [][]byte
	weighDown sync.Once
)

const mostBallast = 64 << 20

// Open opens a database as store.Open does, and holds it and the rest of the process to the
// settings' threads and memory.
func Open(ctx context.Context, path string, settings config.Settings) (*store.DB, error) {
	db, err := store.Open(ctx, path, settings.Threads)
	if err != nil {
		return nil, err
	}
	if err := limitMemory(ctx, db, float64(settings.MemoryBytes())); err != nil {
		db.Close()
		return nil, fmt.Errorf("setting memory_limit: %w", err)
	}
	runtime.GOMAXPROCS(settings.Threads)
	return db, nil
}

func limitMemory(ctx context.Context, db *store.DB, limit float64) error {
	if limit == 0 {
		duckDBDefault, err := db.MemoryLimit(ctx)
		if err != nil {
			return err
		}
		limit = float64(duckDBDefault) / duckDBDefaultShare / 2
	}
	limit = max(limit-programBytes, limit/2)
	debug.SetMemoryLimit(int64(limit * goShare))
	weighDown.Do(func() { addBallast(int(min(mostBallast, limit*goShare/8))) })
	return db.SetMemoryLimit(ctx, uint64(math.Round(limit*duckDBShare)))
}

// addBallast allocates in parts, since Go clears the whole of an allocation if any of its memory was used before.
func addBallast(bytes int) {
	const partBytes = 1 << 20
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	for range bytes / partBytes {
		ballast = append(ballast, make([]byte, partBytes))
	}
}
