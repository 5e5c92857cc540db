// Package disk makes writes outlast a power failure.
package disk

import (
	"errors"
	"os"
)

// Sync waits until a file's content, or a folder's list of names, is on the disk.
func Sync(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
