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

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/merge"
)

// input is one file, as this run finds it.
type input struct {
	merge.Delivery
	file  string // the path on this machine
	size  int64
	stamp string // as stampOf gives it, for facts
}

// setAside records why none of the file can be used, if there is a cause.
func (in *input) setAside(cause error) {
	if at, _ := errors.AsType[format.LineError](cause); cause != nil {
		in.SetAside(at.Line, format.WithoutPath(cause).Error())
	}
}

var digitRun = regexp.MustCompile(`\d+`)

// list finds and fingerprints the folder's files, in the order of their names: week2 before week10.
// A file whose stamp is known has the fingerprint that it had.
func (l *loader) list(known map[string]string) error {
	top := "data/" + l.Folder.Name
	if err := walk(filepath.Join(l.Root, top), top, nil, &l.inputs); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	order, pad := map[*input]string{}, func(digits string) string { return fmt.Sprintf("%020s", digits) }
	for _, in := range l.inputs {
		order[in] = digitRun.ReplaceAllStringFunc(strings.ToLower(in.Path), pad)
	}
	slices.SortStableFunc(l.inputs, func(a, b *input) int { return strings.Compare(order[a], order[b]) })
	l.Reveal(cell.Map(l.inputs, func(in *input) string { return in.Path }))

	settings := ""
	if !l.Folder.IsFacts { // facts stay as they were read
		settings = fmt.Sprint(l.Encoding, l.KCModel, l.Columns[l.Folder.Name])
	}
	var hashing errgroup.Group
	hashing.SetLimit(max(1, l.Settings.Threads))
	for _, in := range l.inputs {
		hashing.Go(func() error {
			if l.Folder.IsFacts && in.size >= minStampedBytes {
				in.stamp = stampOf(in.file)
			}
			if in.Fingerprint = known[in.stamp]; in.Fingerprint == "" && in.Problem == "" {
				in.setAside(in.fingerprint(settings))
			}
			return nil
		})
	}
	return hashing.Wait()
}

// walk follows links, but never back into a folder that it is inside.
func walk(directory, path string, parents []fs.FileInfo, found *[]*input) error {
	entries, err := os.ReadDir(directory)
	for _, entry := range entries {
		if format.IsIgnored(entry.Name()) {
			continue
		}
		in := &input{file: filepath.Join(directory, entry.Name())}
		in.Path = path + "/" + strings.ToValidUTF8(entry.Name(), "\uFFFD")
		info, err := os.Stat(in.file)
		switch {
		case err != nil:
		case info.IsDir():
			if !slices.ContainsFunc(parents, func(parent fs.FileInfo) bool { return os.SameFile(parent, info) }) {
				err = walk(in.file, in.Path, append(parents, info), found)
			}
			if err == nil {
				continue
			}
		case info.Mode().IsRegular():
			in.size = info.Size()
		default:
			err = errors.New("it is not a regular file")
		}
		in.setAside(err)
		*found = append(*found, in)
	}
	return err
}

func (in *input) fingerprint(settings string) error {
	file, err := os.Open(in.file)
	if err != nil {
		return err
	}
	defer file.Close()
	hash := xxh3.New()
	_, _ = hash.WriteString(settings) // a hash takes everything
	if _, err = io.CopyBuffer(hash, struct{ io.Reader }{file}, make([]byte, min(in.size+1, 256<<10))); err == nil {
		in.Fingerprint = fmt.Sprintf("%x", hash.Sum128().Bytes())
	}
	return err
}
