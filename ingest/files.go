package ingest

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"
	"golang.org/x/sync/errgroup"
)

var digitRun = regexp.MustCompile(`\d+`)

// list finds and fingerprints the folder's files, in the order of their names: week2 before week10.
// A file whose stamp is known has the fingerprint that it had.
func (l *loader) list(known map[string]string) ([]*delivery, error) {
	var found []*delivery
	top := "data/" + l.folder.name
	if err := walk(filepath.Join(l.Root, top), top, nil, &found); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	order := map[*delivery]string{}
	for _, d := range found {
		order[d] = digitRun.ReplaceAllStringFunc(strings.ToLower(d.Path), func(digits string) string { return fmt.Sprintf("%020s", digits) })
	}
	slices.SortStableFunc(found, func(a, b *delivery) int { return strings.Compare(order[a], order[b]) })

	settings := ""
	if !l.folder.isFacts { // facts stay as they were read
		settings = fmt.Sprint(l.options.Encoding, l.options.KCModel, l.options.Columns[l.folder.name])
	}
	var hashing errgroup.Group
	hashing.SetLimit(max(1, l.Settings.Threads))
	for _, d := range found {
		if d.Problem == "" {
			hashing.Go(func() error {
				if l.folder.isFacts && d.size >= minStampedBytes {
					d.stamp = stampOf(d.file)
				}
				if d.Fingerprint = known[d.stamp]; d.Fingerprint == "" {
					d.setAside(d.fingerprint(settings))
				}
				return nil
			})
		}
	}
	l.ledger.reveal(found)
	return found, hashing.Wait()
}

// walk follows links, but never back into a folder that it is inside.
func walk(directory, path string, parents []fs.FileInfo, found *[]*delivery) error {
	entries, err := os.ReadDir(directory)
	for _, entry := range entries {
		if isIgnored(entry.Name()) {
			continue
		}
		d := &delivery{file: filepath.Join(directory, entry.Name())}
		d.Path = path + "/" + strings.ToValidUTF8(entry.Name(), "\uFFFD")
		info, err := os.Stat(d.file)
		switch {
		case err != nil:
		case info.IsDir():
			if !slices.ContainsFunc(parents, func(parent fs.FileInfo) bool { return os.SameFile(parent, info) }) {
				err = walk(d.file, d.Path, append(parents, info), found)
			}
			if err == nil {
				continue
			}
		case info.Mode().IsRegular():
			d.size = info.Size()
		default:
			err = errors.New("it is not a regular file")
		}
		d.setAside(withoutPath(err))
		*found = append(*found, d)
	}
	return err
}

// isIgnored knows hidden files, and what editors, file managers and Spark leave behind.
func isIgnored(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || strings.HasSuffix(name, "~") ||
		strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#") ||
		strings.HasPrefix(name, "_started_") || strings.HasPrefix(name, "_committed_") ||
		slices.Contains([]string{"thumbs.db", "desktop.ini", "__macosx", "_success", "_temporary", "_metadata", "_common_metadata"}, strings.ToLower(name))
}

func (d *delivery) fingerprint(settings string) error {
	file, err := os.Open(d.file)
	if err != nil {
		return withoutPath(err)
	}
	defer file.Close()
	hash := xxh3.New()
	_, _ = hash.WriteString(settings) // a hash takes everything
	if _, err := io.CopyBuffer(hash, struct{ io.Reader }{file}, make([]byte, min(d.size+1, readBytes))); err != nil {
		return withoutPath(err)
	}
	d.Fingerprint = fmt.Sprintf("%x", hash.Sum128().Bytes())
	return nil
}
