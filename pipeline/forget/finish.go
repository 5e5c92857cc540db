package forget

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"tracebook/internal/config"
	"tracebook/internal/disk"
	"tracebook/internal/job"
	"tracebook/internal/store"
	"tracebook/reports/publish"
)

// Finish ends any unfinished forget. It removes the earlier publications and puts a fresh copy in the
// store's place, since DuckDB leaves deleted rows in free blocks. Call it once a clean publication
// stands. The open database is then the discarded file: nothing more may be written to it.
func Finish(ctx context.Context, j *job.Job) error {
	if isUnfinished, err := IsUnfinished(context.WithoutCancel(ctx), j.DB); err != nil || !isUnfinished {
		return err
	}
	if err := publish.RemoveEarlier(j.Root); err != nil {
		return fmt.Errorf("removing earlier publications: %w", err)
	}
	if err := rewrite(ctx, j.DB, filepath.Join(j.Root, config.StoreFile)); err != nil {
		return fmt.Errorf("rewriting the store: %w", err)
	}
	return nil
}

func rewrite(ctx context.Context, db *store.DB, file string) error {
	fresh := file + ".fresh"
	if err := errors.Join(os.RemoveAll(fresh), os.RemoveAll(fresh+".wal")); err != nil { // of a killed forget
		return err
	}
	defer os.Remove(fresh)
	name, err := db.Name(ctx)
	if err != nil {
		return err
	}
	// The checkpoint empties the old file's log, which would be replayed onto the new one.
	if err := errors.Join(db.Exec(ctx, "checkpoint"), db.AttachDraft(ctx, fresh, "fresh")); err != nil {
		return err
	}
	err = db.Exec(ctx, "copy from database "+name+" to fresh; delete from fresh.unfinished_forgets; checkpoint fresh")
	if err := errors.Join(err, db.Exec(context.WithoutCancel(ctx), "detach fresh")); err != nil {
		return err
	}
	if log, err := os.Stat(file + ".wal"); err == nil && log.Size() > 0 {
		return errors.New("its log is not empty")
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := errors.Join(os.Chmod(fresh, 0o600), disk.Sync(fresh)); err != nil {
		return err
	}
	if err := os.Rename(fresh, file); err != nil {
		return err
	}
	return disk.Sync(filepath.Dir(file))
}
