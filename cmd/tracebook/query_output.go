package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"

	"tracebook/internal/config"
	"tracebook/internal/progress"
	"tracebook/internal/query"
)

// outputFormat settles the format from the flags, of which either may be empty.
func outputFormat(format, path string, stdout io.Writer) (string, error) {
	formats := strings.Join(query.Formats, ", ")
	implied := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
	if implied == "txt" || path == "" {
		implied = "table"
	}
	isImplied := slices.Contains(query.Formats, implied)
	switch {
	case format == "" && !isImplied:
		return "", usageError("the name %q does not say which format to write; add --format with one of: %s", path, formats)
	case format == "":
		format = implied
	case !slices.Contains(query.Formats, format):
		return "", usageError("--format is %q; expected one of: %s", format, formats)
	case isImplied && implied != "table" && implied != format:
		return "", usageError("--format is %s, but the name %q says %s", format, path, implied)
	}
	switch {
	case path != "" && format == "csv":
		return query.SpreadsheetCSV, nil
	case path == "" && (format == "parquet" || format == "xlsx") && progress.IsTerminal(stdout):
		return "", usageError("%s is not for a terminal; add --output result.%[1]s", format)
	}
	return format, nil
}

// writeWhole puts a file in place, for its owner alone, only once write has filled it.
func (p *project) writeWhole(path string, write func(io.Writer) error) error {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return usageError("%q is a folder, link or device; name a file", path)
	}
	folder, err := realPath(filepath.Dir(path))
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	for _, name := range []string{config.PublishedDir, config.PrivateDir} {
		if own, err := realPath(filepath.Join(p.root, name)); err == nil && strings.HasPrefix(folder+"/", own+"/") {
			return usageError("%q is in %s/, where only a run may write", path, name)
		}
	}
	file, err := renameio.NewPendingFile(path, renameio.WithTempDir(folder), renameio.WithStaticPermissions(0o600))
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	if err = write(file); err == nil {
		err = file.CloseAtomicallyReplace()
	}
	return errors.Join(err, file.Cleanup())
}

func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}
