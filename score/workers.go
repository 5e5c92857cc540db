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
type scorer[Part any] interface {
	score([]Part) (rowsKept int)
	moveTo(context.Context, *store.DB) error
}

// stream is students' histories, in parts.
type stream[Part any] struct {
	read    func(ctx context.Context, students []int32, each func(Part) error) error
	measure func(Part) (steps int, beginsStudent bool)
	slice   int // its size in steps; half of one may wait while the next is made
}

// score shares out the due students among the scorers, which take turns to append what they find.
func (s stream[Part]) score(ctx context.Context, writer *store.DB, scorers []scorer[Part], due dueScores,
	advance func(done int),
) error {
	if len(due.Students) == 0 {
		return nil
	}
	group, ctx := errgroup.WithContext(ctx)
	work := make(chan []Part, s.slice/2/shareSteps)
	var share []Part
	var steps, done int
	send := func() error {
		select {
		case work <- share:
		case <-ctx.Done():
		}
		share, steps, done = nil, 0, done+steps
		advance(min(done, due.Size))
		return ctx.Err()
	}
	group.Go(func() error {
		defer close(work)
		if err := s.read(ctx, due.Students, func(part Part) (err error) {
			size, beginsStudent := s.measure(part)
			if beginsStudent && steps >= shareSteps {
				err = send()
			}
			share, steps = append(share, part), steps+size
			return err
		}); err != nil {
			return err
		}
		return send()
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

// move appends rows to a table, and empties them.
func move[T any](ctx context.Context, db *store.DB, table string, rows *[]T) error {
	defer func() { *rows = (*rows)[:0] }()
	return store.AppendRows(ctx, db, table, *rows)
}
