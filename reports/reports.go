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
	"os"
	"path/filepath"
	"time"

	"github.com/google/renameio/v2"

	"tracebook/internal/config"
	"tracebook/internal/disk"
	"tracebook/internal/job"
	"tracebook/pipeline/status"
)

// Run writes a publication and makes it the current one. It returns how many files of the
// project's own SQL failed, and were left out.
func Run(ctx context.Context, j *job.Job) (failedQueries int, err error) {
	published, link := filepath.Join(j.Root, config.PublishedDir), filepath.Join(j.Root, config.CurrentLink)
	if info, err := os.Lstat(link); err == nil && info.IsDir() {
		return 0, fmt.Errorf("%s is a folder where a link should be, as after a copy; move it away", link)
	}
	if err := guard(published, j.Settings.Publish); err != nil {
		return 0, err
	}
	if err := warn(ctx, j); err != nil {
		return 0, err
	}
	name := fmt.Sprintf("%s-run%06d", time.Now().UTC().Format("20060102T150405Z"), j.RunID)
	folder := filepath.Join(published, name)
	draft := folder + draftSuffix
	if err := os.MkdirAll(filepath.Join(draft, config.ParquetDir), 0o700); err != nil {
		return 0, err
	}
	defer os.RemoveAll(draft)

	if failedQueries, err = writeSnapshot(ctx, j, draft); err != nil {
		return 0, err
	}
	if err := writeCourse(ctx, j, draft); err != nil {
		return 0, err
	}
	if err := status.WriteSummary(ctx, j.DB, draft); err != nil {
		return 0, err
	}
	if err := seal(draft, j.Settings.Publish); err != nil {
		return 0, err
	}
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	if err := os.Rename(draft, folder); err != nil {
		return 0, err
	}
	if err := disk.Sync(published); err != nil {
		return 0, err
	}
	if err := renameio.Symlink(name, link); err != nil {
		return 0, err
	}
	// The publication stands from here on, so nothing more can fail the run.
	if err := errors.Join(disk.Sync(published), prune(published, name, j.Settings.Keep.Publications)); err != nil {
		j.Progress.Note("published, but could not tidy %s: %v", published, err)
	}
	return failedQueries, nil
}
