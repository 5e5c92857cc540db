package pipeline

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"tracebook/internal/config"
	"tracebook/internal/store"
)

// WithStore gives work the project's working database, migrated and under the lock. It makes one if need be.
func WithStore(ctx context.Context, root string, settings config.Settings, work func(*store.DB) error) error {
	root, lock, err := lockProject(root)
	if err != nil {
		return err
	}
	defer lock.Close()
	db, err := openStore(ctx, root, settings)
	if err != nil {
		return err
	}
	defer db.Close()
	return work(db)
}

// openStore opens a project's working database, made if need be, and migrated.
func openStore(ctx context.Context, root string, settings config.Settings) (*store.DB, error) {
	path := filepath.Join(root, config.StoreFile)
	if err := createStore(ctx, path); err != nil {
		return nil, err
	}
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

// createStore makes the working database if there is none. It does so under another name, since
// a file that was cut short within DuckDB's headers could never be opened again.
func createStore(ctx context.Context, path string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	draft := path + ".new"
	// A store that was deleted may have left its log.
	if err := errors.Join(os.RemoveAll(draft), os.RemoveAll(path+".wal")); err != nil {
		return err
	}
	db, err := store.Open(ctx, draft, 1)
	if err != nil {
		return err
	}
	db.Close()
	return os.Rename(draft, path)
}
