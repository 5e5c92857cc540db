package format

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tracebook/ingest/cell"
	"tracebook/ingest/schema"
	"tracebook/internal/config"
)

const (
	MaxRowBytes = 8 << 20  // of a line, a row of several lines, or a paragraph
	StartBytes  = 64 << 10 // the most that File.Start shows
	PerfectFit  = maxColumns

	// A gzip file may expand to this much, plus so many times its size. Real logs reach about 30 times.
	gzipAllowance = 64 << 20
	gzipRatio     = 200
)

// Options say how to read the files of one folder.
type Options struct {
	config.Input
	Folder  *schema.Folder
	Script  Script
	Charset encoding.Encoding        // encoding.Nop for UTF-8
	Fit     func(cells []string) int // how much the cells look like a header; 3 or more beats any title

	IsKnownStudent func(id string) bool // to the store; nil unless a roster has several ids to choose from
}

// Match gives a header's meaning under the settings.
func (o *Options) Match(header []string) *schema.Layout {
	return o.Folder.Match(header, o.Columns[o.Folder.Name])
}

// File is an open input file, and how it has been understood so far.
type File struct {
	*Options
	*os.File
	Name     string // the path below the input folder, with slashes and without .gz
	size     int64
	isZipped bool
	Home     *schema.Folder // where it lies, which for a quiz report may not be the folder that it is read for

	Format       string            // as source_files shows it
	HasOwnHeader bool              // the header is Tracebook's, so input.columns is not meant for it
	UsesPath     bool              // the path gives values, so the same bytes elsewhere are no copy
	ShownOrder   string            // of day and month, by its dates or those of its earlier versions
	Origins      map[string]string // by Tracebook's column, where in the file a platform found it
	Notes        []string          // more for check to show, as the lines of Parser.Describe
	IsGradebook  bool              // a blank is a mark that its author left out

	IsUnquoted       bool // with tabs between fields, a quotation mark never joins fields or lines
	HasWholeConcepts bool // the platform has parted its lists, so a concept's name is never one

	Revisions map[schema.Revision]bool // complete once the rows have been read
}

// Open opens so many bytes of the file at a path on this machine. The name is its path below the input folder.
func (o *Options) Open(path, name string, size int64) (*File, error) {
	opened, err := os.Open(path)
	if err != nil {
		return nil, WithoutPath(err)
	}
	f := &File{Options: o, Home: o.Folder, File: opened, Name: name, size: size}
	if f.isZipped = strings.EqualFold(filepath.Ext(name), ".gz"); f.isZipped {
		f.Name = name[:len(name)-len(".gz")]
		if _, err := gzip.NewReader(opened); err != nil {
			return nil, errors.Join(errors.New("it is named .gz but is not a gzip file"), opened.Close())
		}
	}
	return f, nil
}

// Uses notes which of the file's columns or fields give one of Tracebook's, for check and messages.
func (f *File) Uses(column string, theirs ...string) {
	if f.Origins == nil {
		f.Origins = map[string]string{}
	}
	f.Origins[column] = strings.Join(theirs, " + ")
}

// Revise notes what an event says of attempts that may be in other files.
func (f *File) Revise(r schema.Revision) {
	if f.Revisions[r] {
		return
	} else if f.Revisions == nil {
		f.Revisions = map[schema.Revision]bool{}
	}
	for _, text := range []*string{&r.StudentID, &r.ItemID, &r.EventID, &r.Scope, &r.Try} {
		*text = strings.Clone(cell.Tidy(*text)) // or it would hold on to its whole event
	}
	f.Revisions[r] = true
}

// Note tells check how some of the file's columns were taken, if there are any.
func (f *File) Note(meaning, columns string) {
	if columns != "" {
		f.Notes = append(f.Notes, meaning+"\t"+strings.Join(strings.Fields(columns), " "))
	}
}

// Layout gives the meaning of the header that the file was found to have.
func (f *File) Layout(header []string) *schema.Layout {
	if !f.HasOwnHeader {
		return f.Match(header)
	}
	layout := f.Folder.Match(header, nil)
	layout.Origins, layout.HasWholeConcepts = f.Origins, f.HasWholeConcepts
	return layout
}

// subfolder is the first below the input folder, or "".
func (f *File) subfolder() string { return f.Name[:max(0, strings.IndexByte(f.Name, '/'))] }

// bytes reads the content from its start, unzipped.
func (f *File) bytes() io.Reader {
	content := io.NewSectionReader(f.File, 0, f.size)
	if !f.isZipped {
		return content
	}
	var unzipped gzip.Reader
	_ = unzipped.Reset(content) // Read returns its error
	return &expansion{&unzipped, gzipAllowance + gzipRatio*f.size}
}

// text reads the content as UTF-8. A byte-order mark outranks the charset.
func (f *File) text(charset encoding.Encoding) io.Reader {
	const readBytes = 256 << 10 // in one system call
	return decode(bufio.NewReaderSize(f.bytes(), int(min(f.size, readBytes))), charset)
}

func decode(content io.Reader, charset encoding.Encoding) io.Reader {
	return transform.NewReader(content, unicode.BOMOverride(charset.NewDecoder()))
}

// Start is the beginning of the text. Whatever is wrong with the file, the main reading reports.
func (f *File) Start() string {
	start, _ := io.ReadAll(decode(io.LimitReader(f.bytes(), StartBytes), f.Charset))
	return string(start)
}

// NotText says that a part of the file, such as "this", is in another encoding than the settings name.
func (o *Options) NotText(part string) error {
	return fmt.Errorf("%s is not %s text; save the file as UTF-8, "+
		"or set input.encoding in tracebook.yaml (windows-1252, say)", part, o.Encoding)
}

// expansion fails once a gzip stream has given too much.
type expansion struct {
	unzipped io.Reader
	left     int64
}

func (e *expansion) Read(p []byte) (int, error) {
	n, err := e.unzipped.Read(p)
	if e.left -= int64(n); e.left < 0 {
		return n, fmt.Errorf("it expands to over %d times its size; unzip it first", gzipRatio)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("the gzip data is cut short or damaged: %w", err)
	}
	return n, err
}

// WithoutPath drops the machine's path from an error; messages name files from the project folder.
func WithoutPath(err error) error {
	if pathErr, ok := errors.AsType[*os.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

var leftovers = strings.Fields("thumbs.db desktop.ini __macosx _success _temporary _metadata _common_metadata")

// IsIgnored knows hidden files, and what editors, file managers and Spark leave behind.
func IsIgnored(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || strings.HasSuffix(name, "~") ||
		strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#") || strings.HasPrefix(name, "_started_") ||
		strings.HasPrefix(name, "_committed_") || slices.Contains(leftovers, strings.ToLower(name))
}
