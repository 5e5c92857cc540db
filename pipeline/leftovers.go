package pipeline

import (
	"errors"
	"os"
	"path/filepath"

	"tracebook/internal/config"
	"tracebook/reports/publish"
)

// tidy frees the space that a killed run still takes, before this one needs it, and closes a
// private folder that a copy left open to others. The caller holds the lock.
func tidy(root string) error {
	return errors.Join(
		os.Chmod(filepath.Join(root, config.PrivateDir), 0o700),
		os.RemoveAll(filepath.Join(root, config.StoreFile+".tmp")), // where DuckDB spills
		publish.RemoveDrafts(root),
	)
}
