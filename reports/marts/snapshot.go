package marts

import (
	"context"
	"errors"
	"path/filepath"

	"tracebook/internal/config"
	"tracebook/internal/store"
)

// Attach opens the DuckDB file of a draft, made if need be, as snapshot.
func Attach(ctx context.Context, db *store.DB, draft string) error {
	// BI tools ship 1.x clients, which cannot open the newest format.
	return db.AttachDraft(ctx, filepath.Join(draft, config.SnapshotFile), "snapshot", "storage_version 'v1.0.0'")
}

// Checkpoint writes the file. Other connections may go on reading it.
func Checkpoint(ctx context.Context, db *store.DB) error { return db.Exec(ctx, "checkpoint snapshot") }

// Detach closes it. Detaching alone would write it too, but might not report a full disk.
func Detach(ctx context.Context, db *store.DB) error {
	err := Checkpoint(ctx, db)
	return errors.Join(err, db.Exec(context.WithoutCancel(ctx), "detach database if exists snapshot"))
}
