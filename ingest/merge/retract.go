package merge

import (
	"cmp"
	"context"
	"slices"

	"tracebook/ingest/schema"
	"tracebook/internal/store"
)

// A retraction makes it as if some rows had never come: their facts go back to what the other rows say. Call these
// inside a transaction.

// Retract retracts each of some rows, with those after it in its delivery.
func (b *Batch) Retract(ctx context.Context, rowIDs []int64) error {
	return cmp.Or(b.retractFrom(ctx, rowIDs, false), b.end(ctx))
}

func (b *Batch) retractFrom(ctx context.Context, rowIDs []int64, isTakenBack bool) error {
	params := store.Params{"first_row_id": slices.Min(rowIDs), "is_taken_back": isTakenBack}
	return cmp.Or(b.DB.Run(ctx, "staging/batch:begin_retracting"),
		b.DB.Append(ctx, "retracted_rows", store.Columns{"from_row_id": rowIDs}),
		b.run(ctx, params, b.sql.findByRow, b.sql.retract, b.sql.rebuild))
}

// RetractStaged retracts all that the restaged files have said of the facts that are staged.
func (b *Batch) RetractStaged(ctx context.Context) error {
	err := cmp.Or(b.DB.Run(ctx, "staging/batch:begin_retracting"), b.describeFiles(ctx))
	if b.folder == schema.Logs {
		err = cmp.Or(err, b.eachSlice(ctx, func() error { return b.DB.Run(ctx, b.sql.findStaged) }))
	} else {
		err = cmp.Or(err, b.DB.Run(ctx, b.sql.findStaged))
	}
	return cmp.Or(err, b.run(ctx, store.Params{"is_taken_back": false}, b.sql.retract, b.sql.rebuild), b.end(ctx))
}

// Undo retracts a delivery. The store has no row that a file merely kept from its previous version, so the folder's
// other deliveries must be restaged, and what they say of the same facts is merged again.
func (b *Batch) Undo(ctx context.Context, id int) error {
	return cmp.Or(b.LiftRevisions(ctx),
		b.retractFrom(ctx, []int64{RowID(id, 0)}, true), b.DB.Run(ctx, b.sql.narrow), b.describeFiles(ctx),
		b.compare(ctx), b.storeFacts(ctx), b.end(ctx), b.RebuildRatings(ctx),
		b.DB.Run(ctx, "staging/revisions:take_back", store.Params{"id": id}), b.ApplyRevisions(ctx))
}

// RestoreCredit gives stored attempts the credit that their restaged logs show.
func (b *Batch) RestoreCredit(ctx context.Context) error {
	return cmp.Or(
		b.DB.Run(ctx, "staging/reread_logs:restore_credit"), b.describeFiles(ctx),
		b.eachSlice(ctx, func() error { return b.DB.Run(ctx, "staging/reread_logs:restore_rows") }),
		b.compare(ctx), b.DB.Run(ctx, "staging/reread_logs:add_only_blanks"), b.storeFacts(ctx),
		b.DB.Run(ctx, "staging/reread_logs:end"), b.end(ctx))
}
