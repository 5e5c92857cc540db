// Package publish makes a publication visible, whole or not at all.
//
// A publication is written into a new folder, and becomes visible when the link published/current is
// renamed to point at it. A reader never sees a half-made one, and a reader who holds an old one open blocks nothing.
package publish

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/google/renameio/v2"

	"tracebook/internal/config"
	"tracebook/internal/disk"
	"tracebook/internal/job"
)

// Publish has write fill a draft, and makes that the current publication.
func Publish(ctx context.Context, j *job.Job, write func(draft string) error) error {
	published, link := filepath.Join(j.Root, config.PublishedDir), filepath.Join(j.Root, config.CurrentLink)
	if info, err := os.Lstat(link); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder where a link should be, as after a copy; move it away", link)
	}
	name := fmt.Sprintf("%s-run%06d", time.Now().UTC().Format("20060102T150405Z"), j.RunID)
	folder := filepath.Join(published, name)
	draft := folder + draftSuffix
	defer os.RemoveAll(draft)
	for _, step := range []func() error{
		func() error { return guard(published, j.Settings.Publish) },
		func() error { return Empty(draft) },
		func() error { return write(draft) },
		func() error { return seal(draft, j.Settings.Publish) },
		ctx.Err,
		func() error { return os.Rename(draft, folder) },
		func() error { return disk.Sync(published) },
		func() error { return renameio.Symlink(name, link) },
	} {
		if err := step(); err != nil {
			return err
		}
	}
	// The publication stands from here on, so nothing more can fail the run.
	if err := errors.Join(disk.Sync(published), prune(published, name, j.Settings.Keep.Publications)); err != nil {
		j.Progress.Note("published, but could not tidy %s: %v", published, err)
	}
	return nil
}

// Empty makes a draft's folders, with nothing in them.
func Empty(draft string) error {
	return errors.Join(os.RemoveAll(draft), os.MkdirAll(filepath.Join(draft, config.ParquetDir), 0o700))
}
