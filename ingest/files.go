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
	"tracebook/ingest/schema"
)

// input is one file, as this run finds it.
type input struct {
	merge.Delivery
	file  string // the path on this machine
	stamp string // as stampOf gives it, for facts

	replaces       int  // the delivery of the same bytes that this reading replaces, or 0
	lastAtPath     int  // the last delivery that was loaded from its path, or 0
	isUnchanged    bool // since it was loaded
	isCopy         bool // of another file that was loaded
	continuesOther bool // it begins with another file's bytes, and has not just taken that file's place
	isMisplaced    bool // its name or its place is the fault, so no copy could load
	isChanging     bool // it changed while it was read
	ending         ending
	hadLineEnd     bool // the last good version of a mirrored file ended with one
	hasStaleLast   bool // another file has completed its last line

	revisions []schema.Revision
}

// setAside records why none of the file can be used, if there is a cause.
func (in *input) setAside(cause error) {
	if at, _ := errors.AsType[format.LineError](cause); cause != nil {
		in.isMisplaced = errors.Is(cause, format.ErrExtension) || in.Format == "essay" && at.Line == 0
		in.SetAside(at.Line, format.WithoutPath(cause).Error())
	}
}

var digitRun = regexp.MustCompile(`\d+`)

// list finds and fingerprints the folder's files, in the order of their names: week2 before week10, and
// marks.csv before marks (1).csv.
// A file whose stamp is known has the fingerprint that it had.
func (l *loader) list(known map[string]string) error {
	top := "data/" + l.Folder.Name
	if err := walk(filepath.Join(l.Root, top), top, nil, &l.inputs); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	l.Reveal(cell.Map(l.inputs, func(in *input) string { return in.Path }))
	l.inputs = append(l.inputs, l.borrowedReports()...)
	order, pad := map[*input]string{}, func(digits string) string { return fmt.Sprintf("%020s", digits) }
	for _, in := range l.inputs {
		in.Folder, in.IsPresent = l.Folder.Name, true
		stem, extension := splitExtension(strings.ToLower(in.Path))
		order[in] = digitRun.ReplaceAllStringFunc(stem, pad) + "\x00" + extension
		if in.IsBorrowed() { // the folder's own files have the later word
			order[in] = "\x00" + order[in]
		}
	}
	slices.SortStableFunc(l.inputs, func(a, b *input) int { return strings.Compare(order[a], order[b]) })

	var hashing errgroup.Group
	hashing.SetLimit(max(1, l.Settings.Threads))
	for _, in := range l.inputs {
		hashing.Go(func() error {
			if l.Folder.IsFacts && in.Bytes >= minStampedBytes {
				in.stamp = stampOf(in.file)
			}
			if in.Fingerprint = known[in.stamp]; in.Fingerprint == "" && in.Problem == "" {
				var err error
				in.Fingerprint, err = fingerprint(in.file, in.Bytes)
				in.setAside(err)
			}
			return nil
		})
	}
	return hashing.Wait()
}

// splitExtension keeps .gz with the extension before it.
func splitExtension(name string) (stem, extension string) {
	stem = strings.TrimSuffix(name, ".gz")
	stem = strings.TrimSuffix(stem, filepath.Ext(stem))
	return stem, name[len(stem):]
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
			in.Bytes = info.Size()
		default:
			err = errors.New("it is not a regular file")
		}
		in.setAside(err)
		*found = append(*found, in)
	}
	return err
}

// fingerprint is of so many bytes of a file, which may be growing.
func fingerprint(path string, size int64) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return fingerprintOf(file, size)
}

func fingerprintOf(file io.ReaderAt, size int64) (string, error) {
	hash := xxh3.New()
	if _, err := io.CopyBuffer(hash, io.NewSectionReader(file, 0, size), make([]byte, min(size+1, 256<<10))); err != nil {
		return "", err
	}
	return sum(hash), nil
}

func sum(hash *xxh3.Hasher) string { return fmt.Sprintf("%x", hash.Sum128().Bytes()) }
