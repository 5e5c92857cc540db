package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"

	"tracebook/internal/config"
)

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
