package score

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"tracebook/internal/store"
)

const (
	shareSteps  = 2048   // a worker takes whole students, with about so many steps, at a time
	appendSteps = 16_384 // enough that an append's fixed cost is lost
)

// scorer turns shares of work into rows, and keeps them until they are moved to the store.
type scorer[Share any] interface {
	score(Share) (rowsKept int)
	moveTo(context.Context, *store.DB) error
}

// scoreShares gives the shares that read sends to the scorers, which take turns to append what they find.
// Up to queued shares wait for them while the next slice is made.
func scoreShares[Share any](ctx context.Context, writer *store.DB, scorers []scorer[Share], queued int,
	read func(ctx context.Context, send func(Share) error) error,
) error {
	group, ctx := errgroup.WithContext(ctx)
	work := make(chan Share, queued)
	group.Go(func() error {
		defer close(work)
		return read(ctx, func(share Share) error {
			select {
			case work <- share:
			case <-ctx.Done():
			}
			return ctx.Err()
		})
	})
	var turn sync.Mutex
	for _, s := range scorers {
		group.Go(func() error {
			save := func() error {
				turn.Lock()
				defer turn.Unlock()
				return s.moveTo(ctx, writer)
			}
			for share := range work {
				if s.score(share) >= appendSteps {
					if err := save(); err != nil {
						return err
					}
				}
			}
			return save()
		})
	}
	return group.Wait()
}
