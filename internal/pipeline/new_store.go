package pipeline

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"tracebook/internal/store"
)

// createStore makes the working database if there is none. It does so under another name, since
// a file that was cut short within DuckDB's headers could never be opened again.
func createStore(ctx context.Context, path string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	draft := path + ".new"
	if err := errors.Join(os.RemoveAll(draft), os.RemoveAll(path+".wal")); err != nil { // the log of a store that was deleted
		return err
	}
	db, err := store.Open(ctx, draft, 1)
	if err != nil {
		return err
	}
	db.Close()
	return os.Rename(draft, path)
}
