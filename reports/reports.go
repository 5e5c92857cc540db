// Package reports publishes the marts: as a DuckDB file, as Parquet and as an HTML report.
//
// A publication is written whole into a new folder, and becomes visible when the link
// published/current is renamed to point at it. A reader never sees a half-made one, and a
// reader who holds an old one open blocks nothing.
package reports

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/google/renameio/v2"

	"tracebook/internal/config"
	"tracebook/internal/job"
)

// keptPublications counts the current one. The others serve readers who still have them open.
const keptPublications = 3

const draftSuffix = ".draft"

// A publication is named for its time and run, so that names sort by age.
var publicationName = regexp.MustCompile(`^\d{8}T\d{6}Z-run\d+(\.draft)?$`)

// Run writes a publication and makes it the current one.
func Run(ctx context.Context, j *job.Job) error {
	published, link := filepath.Join(j.Root, config.PublishedDir), filepath.Join(j.Root, config.CurrentLink)
	if info, err := os.Lstat(link); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder where a link should be, as after a copy; move it away", link)
	}
	name := fmt.Sprintf("%s-run%06d", time.Now().UTC().Format("20060102T150405Z"), j.RunID)
	folder := filepath.Join(published, name)
	draft := folder + draftSuffix
	if err := os.MkdirAll(filepath.Join(draft, config.ParquetDir), 0o700); err != nil {
		return err
	}
	defer os.RemoveAll(draft)

	if err := writeSnapshot(ctx, j, draft); err != nil {
		return err
	}
	if err := writeCourse(ctx, j, draft); err != nil {
		return err
	}
	if err := filepath.WalkDir(draft, seal); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := os.Rename(draft, folder); err != nil {
		return err
	}
	if err := syncPath(published); err != nil {
		return err
	}
	if err := renameio.Symlink(name, link); err != nil {
		return err
	}
	// The publication stands from here on, so nothing more can fail the run.
	if err := errors.Join(syncPath(published), prune(published, name)); err != nil {
		j.Progress.Note("published, but could not tidy %s: %v", published, err)
	}
	return nil
}

// seal puts a file or folder on the disk, and leaves a file readable by its owner alone.
func seal(path string, entry fs.DirEntry, err error) error {
	if err == nil && !entry.IsDir() {
		err = os.Chmod(path, 0o400)
	}
	if err != nil {
		return err
	}
	return syncPath(path)
}

func syncPath(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

// prune removes old publications and the drafts of killed runs, and nothing that it did not make.
func prune(published, current string) error {
	entries, err := os.ReadDir(published)
	kept := 1
	for _, entry := range slices.Backward(entries) {
		switch name := entry.Name(); {
		case name == current || !publicationName.MatchString(name):
		case kept < keptPublications && !strings.HasSuffix(name, draftSuffix):
			kept++
		default:
			err = errors.Join(err, os.RemoveAll(filepath.Join(published, name)))
		}
	}
	return err
}
