package pretrained

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/google/renameio/v2"
)

// Hub is where the files come from, unless HF_ENDPOINT names a mirror.
const Hub = "https://huggingface.co"

// Fetch downloads the files that the folder lacks or holds damaged, and returns their number. A new folder appears
// only once it is whole, so that no run meets half of one. It calls advance with megabytes.
func Fetch(ctx context.Context, hub, folder string, advance func(done, total int)) (fetched int, err error) {
	target := filepath.Clean(folder)
	if _, err := os.Stat(folder); err != nil {
		target += ".partial"
	}
	var wanted []file
	progress := &counter{advance: advance}
	for _, f := range files {
		if content, err := f.open(target); err == nil {
			_ = syscall.Munmap(content) // it fails only for what is not mapped
		} else {
			wanted, progress.total = append(wanted, f), progress.total+f.size
		}
	}
	for _, f := range wanted {
		address := strings.TrimSuffix(hub, "/") + "/" + f.source + "/" + path.Base(f.path)
		if err := f.download(ctx, address, filepath.Join(target, f.path), progress); err != nil {
			return 0, fmt.Errorf("downloading %s: %w", f.path, err)
		}
	}
	if target != filepath.Clean(folder) {
		err = os.Rename(target, folder)
	}
	return len(wanted), err
}

func (f file) download(ctx context.Context, address, path string, progress io.Writer) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered %d %s", request.URL.Host, response.StatusCode, http.StatusText(response.StatusCode))
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	pending, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)), renameio.WithPermissions(0o644))
	if err != nil {
		return err
	}
	hash := sha256.New()
	_, err = io.Copy(io.MultiWriter(pending, hash, progress), io.LimitReader(response.Body, int64(f.size)+1))
	if err == nil && hex.EncodeToString(hash.Sum(nil)) != f.sha256 {
		err = errors.New("what arrived has the wrong checksum, and was not kept")
	}
	if err == nil {
		err = pending.CloseAtomicallyReplace()
	}
	return errors.Join(err, pending.Cleanup())
}

type counter struct {
	done, total int
	advance     func(done, total int)
}

func (c *counter) Write(p []byte) (int, error) {
	const megabyte = 1_000_000
	c.done += len(p)
	c.advance((min(c.done, c.total)+megabyte-1)/megabyte, (c.total+megabyte-1)/megabyte)
	return len(p), nil
}
