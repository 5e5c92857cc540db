// Package disk copies files, and makes writes outlast a power failure.
package disk

import (
	"errors"
	"io"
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

// Copy shares the file's blocks, where the file system can.
func Copy(from, to string) error {
	original, err := os.Open(from)
	if err != nil {
		return err
	}
	defer original.Close()
	copied, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(copied, original)
	return errors.Join(err, copied.Close())
}
