package ingest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// source is what a format is given to open: a file's bytes, unzipped. newLines reads them as text.
type source struct {
	io.Reader
	options
	*reading
	folder    string                   // the input folder: logs, answers and so on
	name      string                   // the path below that folder, with slashes and without .gz
	subfolder string                   // the first below the input folder, or ""
	fit       func(cells []string) int // how much the cells look like a header; 3 or more beats any title

	// reopen hands over the file's own table anew, for a table platform's first pass.
	reopen func(use func(table container) error) error

	file     *os.File
	isOpen   context.Context // ends when the file is closed
	size     int64
	isZipped bool
}

// reading is how a file was understood. A format may set a more exact name.
type reading struct {
	format     string
	isPlatform bool
	usesPath   bool              // the path gives values, so the same bytes elsewhere are no copy
	origins    map[string]string // by Tracebook's column, where in the file a platform found it
}

// uses notes which of the file's columns or fields give one of Tracebook's, for check and messages.
func (r *reading) uses(column string, theirs ...string) {
	if r.origins == nil {
		r.origins = map[string]string{}
	}
	r.origins[column] = strings.Join(theirs, " + ")
}

// A gzip file may expand to this much, plus so many times its size. Real logs reach about 30 times.
const (
	gzipAllowance = 64 << 20
	gzipRatio     = 200
)

// reread hands over the same source from its beginning, for a first pass. It leaves s where it is.
func (s source) reread(use func(source) error) error {
	s.Reader = io.NewSectionReader(s.file, 0, s.size)
	if s.isZipped {
		unzipped, err := gzip.NewReader(s.Reader)
		if err != nil {
			return errors.New("it is named .gz but is not a gzip file")
		}
		s.Reader = &expansion{unzipped, gzipAllowance + gzipRatio*s.size}
	}
	return use(s)
}

// start is the beginning of the text, which stays unread.
func (s source) start() string {
	var text strings.Builder
	_ = s.reread(func(s source) error { // whatever is wrong with the file, the main reading reports
		_, err := io.Copy(&text, transform.NewReader(io.LimitReader(s, startBytes), s.decoder()))
		return err
	})
	return text.String()
}

func (s source) decoder() transform.Transformer { return unicode.BOMOverride(s.encoding.NewDecoder()) }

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
