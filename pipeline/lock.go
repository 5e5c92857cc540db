package pipeline

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"tracebook/internal/config"
)

// ErrLocked means that another run is at work on the project.
var ErrLocked = errors.New("another run holds the lock on this project; try again when it ends")

// lockProject takes a project's lock. It also returns the folder's absolute path, since DuckDB
// gives meaning to a leading ~ or "name:".
func lockProject(root string) (absolute string, _ *flock.Flock, err error) {
	if absolute, err = filepath.Abs(root); err != nil {
		return "", nil, err
	}
	if err := os.MkdirAll(filepath.Join(absolute, config.PrivateDir), 0o700); err != nil {
		return "", nil, err
	}
	lock := flock.New(filepath.Join(absolute, config.LockFile))
	if isOurs, err := lock.TryLock(); err != nil {
		return "", nil, fmt.Errorf("taking the lock: %w", err)
	} else if !isOurs {
		return "", nil, ErrLocked
	}
	return absolute, lock, nil
}
