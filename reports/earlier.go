package reports

import (
	"errors"
	"os"
	"path/filepath"

	"tracebook/internal/config"
	"tracebook/internal/disk"
)

// RemoveEarlier removes every publication but the current one.
func RemoveEarlier(root string) error {
	current, err := os.Readlink(filepath.Join(root, config.CurrentLink))
	if err != nil {
		return err
	}
	published := filepath.Join(root, config.PublishedDir)
	return errors.Join(prune(published, current, 1), disk.Sync(published))
}
