package ingest

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"strings"

	"github.com/klauspost/compress/gzip"
)

// container is an open file of some format, seen as rows of text under a header.
type container interface {
	// header is nil if the file holds nothing.
	header() []string
	// next returns a row, good until the next call, and the line on which it begins. The error is
	// io.EOF at the end, a badRow if only this row is lost, and anything else if the file is.
	next() (cells []string, line int, err error)
}

// badRow says why one row can't be read.
type badRow string

func (b badRow) Error() string { return string(b) }

// source is what a format is given to open.
type source struct {
	io.Reader
	options
	subfolder string                   // the first below the input folder, or ""
	fit       func(cells []string) int // how much the cells look like the folder's header
}

var (
	tableFormats  = map[string]func(source) (container, error){".csv": openDelimited, ".tsv": openDelimited, ".tab": openDelimited, ".txt": openDelimited}
	corpusFormats = map[string]func(source) (container, error){".txt": openPlainText, ".md": openMarkdown, ".markdown": openMarkdown}
	scriptFormats = map[string]func(source) (container, error){".yaml": openYAMLScript, ".yml": openYAMLScript}
)

func init() { maps.Copy(scriptFormats, tableFormats) }

// A gzip file may expand to this much, plus so many times its size. Real logs reach about 30 times.
const (
	gzipAllowance = 64 << 20
	gzipRatio     = 200
)

// open hands a file to use, as a container of the format that its name shows.
func (l *loader) open(d *delivery, use func(container) error) error {
	formats, expected := tableFormats, "CSV or TSV"
	switch l.folder.name {
	case "corpus":
		formats, expected = corpusFormats, ".txt or .md"
	case "script":
		formats, expected = scriptFormats, "YAML, CSV or TSV"
	}
	name, isZipped := strings.CutSuffix(strings.ToLower(d.Path), ".gz")
	format := formats[path.Ext(name)]
	if format == nil {
		return fmt.Errorf("files of type %q are not read; save it as %s", path.Ext(name), expected)
	}
	file, err := os.Open(d.file)
	if err != nil {
		return withoutPath(err)
	}
	defer file.Close()

	s := source{Reader: file, options: l.options, fit: func(cells []string) int { return l.layout(cells).fit() }}
	if below := strings.Split(d.Path, "/")[2:]; len(below) > 1 {
		s.subfolder = below[0]
	}
	if isZipped {
		unzipped, err := gzip.NewReader(file)
		if err != nil {
			return errors.New("it is named .gz but is not a gzip file")
		}
		s.Reader = &expansion{unzipped, gzipAllowance + gzipRatio*d.size}
	}
	c, err := format(s)
	if err != nil {
		return err
	}
	return use(c)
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

// withoutPath drops the machine's path from an error; messages name files from the project folder.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*os.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
