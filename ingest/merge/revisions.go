package merge

import (
	"cmp"
	"context"

	"tracebook/internal/store"
)

type revisionState struct{ HasRevisions, IsApplied bool }

// LiftRevisions puts the attempts back as their files gave them, which is what a merge must compare with. Call it, and
// ApplyRevisions, inside a transaction.
func (l *Ledger) LiftRevisions(ctx context.Context) error {
	state, err := store.Row[revisionState](ctx, l.DB, "staging/revisions:state")
	if err != nil || !state.IsApplied {
		return err
	}
	return l.DB.Run(ctx, "staging/revisions:lift")
}

// ApplyRevisions voids, rescores and regrades the attempts, unless that stands done.
func (l *Ledger) ApplyRevisions(ctx context.Context) error {
	state, err := store.Row[revisionState](ctx, l.DB, "staging/revisions:state")
	if err != nil || state.IsApplied || !state.HasRevisions {
		return err
	}
	return l.DB.Run(ctx, "staging/revisions:apply")
}

func (b *Batch) storeRevisions(ctx context.Context) error {
	if len(b.Revisions) == 0 {
		return nil
	}
	return cmp.Or(b.DB.Run(ctx, "staging/revisions:begin"), store.AppendRows(ctx, b.DB, "staged_revisions", b.Revisions),
		b.DB.Run(ctx, "staging/revisions:store"))
}
