package query

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"tracebook/internal/store"
)

// ErrMemory means that a query was stopped at its limit.
var ErrMemory = errors.New("it needs more memory than memory_limit allows, or more disk to spill to")

// The process may grow by so many times the database's limit, and so many bytes more for printing.
const (
	mostGrowth = 1.25
	slackBytes = 64 << 20

	leastRoom = 128 << 20 // that the system always allows, so that Go's own allocations never fail
	watchStep = 5 * time.Millisecond
)

var usualLimit = sync.OnceValues(func() (limit unix.Rlimit, err error) {
	err = unix.Getrlimit(unix.RLIMIT_DATA, &limit)
	return limit, err
})

// WithinMemory runs a person's query, and stops it if the process grows too far. DuckDB's own limit leaves out the
// lists and texts that one expression makes, which can be of any size. As nothing interrupts one expression, the
// system is told to refuse it the memory. This needs Linux; elsewhere only DuckDB's limit holds.
func WithinMemory(ctx context.Context, db *store.DB, run func(context.Context) error) error {
	memory, err := db.MemoryLimit(ctx)
	usual, ofLimit := usualLimit()
	if err := errors.Join(err, ofLimit); err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(ctx)
	var watching sync.WaitGroup
	if resident, _, ok := memoryInUse(); ok {
		most := resident + int64(mostGrowth*float64(memory)) + slackBytes
		// The system counts what is reserved and not what is used, so its limit must follow the difference.
		follow := func() {
			resident, reserved, ok := memoryInUse()
			if resident > most {
				stop(ErrMemory)
			}
			if limit := uint64(reserved + max(most-resident, 0) + leastRoom); ok {
				_ = unix.Setrlimit(unix.RLIMIT_DATA, &unix.Rlimit{Cur: min(limit, usual.Cur), Max: usual.Max})
			}
		}
		follow()
		watching.Go(func() {
			for ; ctx.Err() == nil; time.Sleep(watchStep) {
				follow()
			}
		})
		defer unix.Setrlimit(unix.RLIMIT_DATA, &usual) //nolint:errcheck // the process began with this limit
	}
	err = run(ctx)
	stop(nil)
	watching.Wait()
	if err != nil && (errors.Is(context.Cause(ctx), ErrMemory) || outOfMemory.MatchString(err.Error())) {
		return ErrMemory
	}
	return err
}

var outOfMemory = regexp.MustCompile(`Out of Memory|bad_alloc`)

// memoryInUse gives the bytes of the process that are in memory, and those that it has reserved for data.
func memoryInUse() (resident, reserved int64, ok bool) {
	pages, err := os.ReadFile("/proc/self/statm")
	var other int64
	if err == nil {
		_, err = fmt.Sscan(string(pages), &other, &resident, &other, &other, &other, &reserved)
	}
	return resident * int64(os.Getpagesize()), reserved * int64(os.Getpagesize()), err == nil
}
