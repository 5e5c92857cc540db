package publish

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"tracebook/internal/config"
	"tracebook/internal/disk"
)

// seal puts a draft on the disk. It leaves the files read-only, and readable by their owner
// and publish.group alone.
func seal(draft string, publish config.Publish) error {
	group, err := publish.GroupID()
	if err != nil {
		return err
	}
	var syncs errgroup.Group
	syncs.SetLimit(syncsAtOnce)
	err = filepath.WalkDir(draft, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		mode := fileMode
		if entry.IsDir() {
			mode = folderMode
		}
		if err := permit(path, mode, group); err != nil {
			return err
		}
		syncs.Go(func() error { return disk.Sync(path) })
		return nil
	})
	return errors.Join(err, syncs.Wait())
}

// syncsAtOnce lets many small files share a wait for the disk.
const syncsAtOnce = 16

const fileMode, folderMode fs.FileMode = 0o440, 0o750

// permit sets a mode whatever the umask, less the group's part where there is no group.
func permit(path string, mode fs.FileMode, group int) error {
	if group == config.NoGroup {
		return os.Chmod(path, mode&0o700)
	}
	if err := os.Chown(path, -1, group); err != nil {
		return fmt.Errorf("sharing with publish.group, of which this user must be a member: %w", err)
	}
	return os.Chmod(path, mode)
}

// guard makes the folder of publications, or corrects its mode. Older publications lie behind it,
// so a group that is taken out of the settings loses them too.
func guard(published string, publish config.Publish) error {
	group, err := publish.GroupID()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(published, 0o700); err != nil {
		return err
	}
	return permit(published, folderMode, group)
}
