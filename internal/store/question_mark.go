package store

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// makeRoomForLog tells whether a file's path has a question mark. DuckDB takes what follows one for a URL's query, so it
// looks for the write-ahead log of /a?/b in /a.wal?/b. Such a file gets no rows through its log, but a checkpoint still
// opens it, so its folder is made until the database is closed.
func (db *DB) makeRoomForLog(path string) (bool, error) {
	folder, _ := filepath.Abs(filepath.Dir(path)) // opening the file reports a fault
	folder, _ = filepath.EvalSymlinks(folder)
	before, after, hasMark := strings.Cut(folder, "?")
	if path == "" || !hasMark {
		return false, nil
	}
	folder = before + ".wal?" + after
	for made := folder; strings.Contains(made, "?"); made = filepath.Dir(made) {
		db.logFolders = append(db.logFolders, made)
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return true, fmt.Errorf("a path with a question mark needs a scratch folder beside it; rename it: %w", err)
	}
	return true, nil
}

// removeLogFolders leaves any that is not empty.
func (db *DB) removeLogFolders() {
	slices.Sort(db.logFolders)
	for _, folder := range slices.Backward(db.logFolders) {
		_ = os.Remove(folder)
	}
}
