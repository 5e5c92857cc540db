package pipeline

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"tracebook/internal/config"
	"tracebook/internal/store"
)

// WithStore gives work the project's working database, migrated and under the lock. It makes one if need be.
func WithStore(ctx context.Context, root string, settings config.Settings, work func(*store.DB) error) error {
	root, err := filepath.Abs(root) // DuckDB gives meaning to a leading ~ or "name:"
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Join(root, config.PrivateDir), 0o700); err != nil {
		return err
	}
	lock, err := takeLock(root)
	if err != nil {
		return err
	}
	defer lock.Close()
	path := filepath.Join(root, config.StoreFile)
	if err := createStore(ctx, path); err != nil {
		return err
	}
	db, err := openMigrated(ctx, path, settings)
	if err != nil {
		return err
	}
	defer db.Close()
	return work(db)
}

func openMigrated(ctx context.Context, path string, settings config.Settings) (*store.DB, error) {
	db, err := Open(ctx, path, settings)
	if err != nil {
		return nil, err
	}
	if err := db.Migrate(ctx); err != nil {
		db.Close()
		return nil, err
	}
	return db, nil
}

func takeLock(root string) (*flock.Flock, error) {
	lock := flock.New(filepath.Join(root, config.LockFile))
	if isOurs, err := lock.TryLock(); err != nil {
		return nil, fmt.Errorf("taking the lock: %w", err)
	} else if !isOurs {
		return nil, ErrLocked
	}
	return lock, nil
}
