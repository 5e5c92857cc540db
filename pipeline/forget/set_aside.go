package forget

import (
	"cmp"
	"context"
	"fmt"

	"tracebook/ingest"
	"tracebook/ingest/merge"
	"tracebook/internal/job"
	"tracebook/internal/store"
)

// SetAside is the path of a file, from the project folder, whose earlier versions lost rows.
type SetAside string

// Check refuses a path that GiveUp would refuse.
func (s SetAside) Check(ctx context.Context, db *store.DB) error {
	_, err := s.find(ctx, db)
	return err
}

func (s SetAside) find(ctx context.Context, db *store.DB) ([]int, error) {
	path, err := merge.StoredPath(ctx, db, string(s))
	losses, ofLosses := store.Rows[int](ctx, db, "forget/delivery:losses", store.Params{"path": path})
	if err = cmp.Or(err, ofLosses); err == nil && len(losses) == 0 {
		err = fmt.Errorf("%w: no version of %q that lost rows has left data/; mend or remove the file, and run",
			ErrNoDelivery, s)
	}
	return losses, err
}

// GiveUp stops reporting what the versions that have left the folder lost, and deletes their copies. The rows that
// they did load stay. It returns the number of versions.
func (s SetAside) GiveUp(ctx context.Context, j *job.Job) (int, error) {
	losses, err := s.find(ctx, j.DB)
	ledger, ofLedger := merge.Open(ctx, j)
	if err := cmp.Or(err, ofLedger); err != nil {
		return 0, err
	}
	err = j.DB.Transaction(ctx, func() (err error) {
		for _, id := range losses {
			err = cmp.Or(err, j.DB.Run(ctx, "forget/delivery:give_up", store.Params{"delivery": id}))
		}
		return cmp.Or(err, ledger.Resolve(ctx, losses))
	})
	if err != nil {
		return 0, err
	}
	return len(losses), ingest.RemoveUnusedCopies(ctx, j)
}
