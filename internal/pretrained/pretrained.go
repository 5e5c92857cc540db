// Package pretrained downloads, finds and checks the files of the language model.
package pretrained

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"

	"golang.org/x/sync/errgroup"
)

// The values of the setting grading.language_model, besides a folder.
const Auto, None = "auto", "none"

// file is one of a model's files, as Hugging Face has it at one revision.
type file struct {
	path, source string
	size         int
	sha256       string
}

const (
	encoder    = "sentence-transformers/all-MiniLM-L6-v2/resolve/1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
	entailment = "cross-encoder/nli-MiniLM2-L6-H768/resolve/b95119ce93d3e065de6214e38cd4a97b0f2f2c6d"
	// name is that of the folder in the user's cache. Other files would need another.
	name = "minilm-1"
)

var files = []file{
	{"encoder/config.json", encoder, 612, "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41"},
	{"encoder/tokenizer.json", encoder, 466247, "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037"},
	{"encoder/model.safetensors", encoder, 90868376, "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"},
	{"entailment/config.json", entailment, 875, "8b0e41caff7567c0f53e6983f35591c3dec59507c9173ab125c5823394fb57f3"},
	{"entailment/tokenizer.json", entailment, 1356048, "82139106e603ee4e1d5bc99d056ccbed5a92bc24848b1b5a7137c26e00d0dbf6"},
	{"entailment/model.safetensors", entailment, 328499560,
		"ec9c5b6a08b60d7a01b465c7ed44b496244dfd1bed3274c95875a74cea89ab35"},
}

// Checksums gives each file's SHA-256 in hexadecimal, by path.
func Checksums() map[string]string {
	sums := map[string]string{}
	for _, f := range files {
		sums[f.path] = f.sha256
	}
	return sums
}

// CacheFolder is where Auto looks.
func CacheFolder() (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "tracebook", name), err
}

var opened sync.Map // folder to contents, since checking takes a moment and the mapping is never given up

// Open returns the files' contents by path, or nil if there is no model to use. A folder is relative to the project.
func Open(root, setting string) (map[string][]byte, error) {
	folder := setting
	switch {
	case setting == None:
		return nil, nil
	case setting == Auto:
		var err error
		if folder, err = CacheFolder(); err == nil {
			_, err = os.Stat(folder)
		}
		if err != nil {
			return nil, nil //nolint:nilerr // a user with no cache, as under some schedulers, has fetched nothing
		}
	case !filepath.IsAbs(folder):
		folder = filepath.Join(root, folder)
	}
	if contents, isOpen := opened.Load(folder); isOpen {
		return contents.(map[string][]byte), nil
	}
	var group errgroup.Group
	mapped := make([][]byte, len(files))
	for i, f := range files {
		group.Go(func() (err error) { mapped[i], err = f.open(folder); return err })
	}
	if err := group.Wait(); err != nil {
		mend := "tracebook models fetch"
		if setting != Auto {
			mend += " --to " + folder
		}
		return nil, fmt.Errorf("the language model cannot be used: %w; run '%s', or set grading.language_model to none",
			err, mend)
	}
	contents := map[string][]byte{}
	for i, f := range files {
		contents[f.path] = mapped[i]
	}
	opened.Store(folder, contents)
	return contents, nil
}

// open maps the file into memory, which the system can take back, and checks it.
func (f file) open(folder string) ([]byte, error) {
	path := filepath.Join(folder, f.path)
	source, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is missing", path)
	} else if err != nil {
		return nil, err
	}
	defer source.Close()
	if info, err := source.Stat(); err != nil || info.Size() != int64(f.size) {
		return nil, fmt.Errorf("%s is damaged: it does not have %d bytes", path, f.size)
	}
	content, err := syscall.Mmap(int(source.Fd()), 0, f.size, syscall.PROT_READ, syscall.MAP_PRIVATE)
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", path, err)
	}
	if sum := sha256.Sum256(content); hex.EncodeToString(sum[:]) != f.sha256 {
		return nil, errors.Join(fmt.Errorf("%s is damaged: its checksum is wrong", path), syscall.Munmap(content))
	}
	return content, nil
}
