package merge

import (
	"cmp"
	"context"

	"tracebook/ingest/schema"
	"tracebook/internal/store"
)

// Undo takes back a delivery, once the folder's others have been staged again. Call it inside a transaction.
//
// Each answer or rating that the delivery had the last word on gets its latest version from elsewhere. Attempts
// first go by their stored versions; then what the files repeat of the same students and items is merged again.
func (b *Batch) Undo(ctx context.Context, id int) error {
	params := store.Params{"delivery": id}
	if b.folder != schema.Logs {
		return cmp.Or(b.DB.Run(ctx, statements[b.folder.Name].undo, params), b.end(ctx))
	}
	return cmp.Or(
		b.DB.Run(ctx, "forget/attempts:restore", params),
		b.eachSlice(ctx, "forget/attempts:find_corrections", "staging/logs:find_additions"),
		b.DB.Run(ctx, "staging/logs:store"),
		b.end(ctx))
}

// RestoreCredit gives stored attempts the credit that their logs, staged again, show. Call it inside a transaction.
func (b *Batch) RestoreCredit(ctx context.Context) error {
	return cmp.Or(b.eachSlice(ctx, "staging/reread_logs:restore"), b.DB.Run(ctx, "staging/reread_logs:end"), b.end(ctx))
}
