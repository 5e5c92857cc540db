package publish

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"tracebook/internal/config"
	"tracebook/internal/disk"
)

const draftSuffix = ".draft"

var (
	// A publication is named for its time and run, so that names sort by age.
	publicationName = regexp.MustCompile(`^\d{8}T\d{6}Z-run\d+(\.draft)?$`)
	// A killed run leaves its draft, or the folder in which renameio makes the new link.
	leftoverName = regexp.MustCompile(`^(\d{8}T\d{6}Z-run\d+\.draft|\.current\d+)$`)
)

// RemoveDrafts clears away what killed runs left in published/. The caller holds the lock.
func RemoveDrafts(root string) error {
	return removeAllBut(0, filepath.Join(root, config.PublishedDir), leftoverName.MatchString)
}

// RemoveEarlier removes every publication but the current one.
func RemoveEarlier(root string) error {
	current, err := os.Readlink(filepath.Join(root, config.CurrentLink))
	if err != nil {
		return err
	}
	published := filepath.Join(root, config.PublishedDir)
	return errors.Join(prune(published, current, 1), disk.Sync(published))
}

// prune leaves so many publications, the current one among them, and whatever it did not make.
func prune(published, current string, keep int) error {
	return removeAllBut(keep-1, published, func(name string) bool {
		return name != current && publicationName.MatchString(name)
	})
}

// removeAllBut removes a folder's entries that match, except for the last few by name.
func removeAllBut(keep int, folder string, matches func(name string) bool) error {
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return !matches(entry.Name()) })
	for _, entry := range entries[:max(len(entries)-keep, 0)] {
		err = errors.Join(err, os.RemoveAll(filepath.Join(folder, entry.Name())))
	}
	return err
}
