package format

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
)

// Lines reads a text file line by line, and can take lines back.
type Lines struct {
	Number   int // of the line last read
	options  *Options
	scanner  *bufio.Scanner
	returned []string // the next to read is last
}

// Lines starts at the file's first line.
func (f *File) Lines() *Lines { return f.linesIn(f.Charset) }

func (f *File) linesIn(charset encoding.Encoding) *Lines {
	scanner := bufio.NewScanner(f.text(charset))
	scanner.Buffer(nil, MaxRowBytes)
	scanner.Split(scanLine)
	return &Lines{options: f.Options, scanner: scanner}
}

// scanLine ends a line at LF, CRLF or a lone CR.
func scanLine(data []byte, atEOF bool) (int, []byte, error) {
	advance, line, err := bufio.ScanLines(data, atEOF)
	searched := line
	if advance == 0 && len(data) > 0 {
		searched = data[:len(data)-1] // a last CR may yet be followed by LF
	}
	if i := bytes.IndexByte(searched, '\r'); i >= 0 {
		return i + 1, data[:i], nil
	}
	return advance, line, err
}

// EachRawLine visits the lines as they are, and says whether each has its line end. Only the last can lack it.
func (f *File) EachRawLine(visit func(line []byte, hasEnd bool)) error {
	scanner, hasEnd := f.Lines().scanner, false
	scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		advance, line, err := scanLine(data, atEOF)
		hasEnd = advance > len(line)
		return advance, line, err
	})
	for scanner.Scan() {
		visit(scanner.Bytes(), hasEnd)
	}
	return scanner.Err()
}

// MayBeCut reports whether the file is a table of text lines whose last byte is no line end. The other formats
// show a cut by themselves.
func (f *File) MayBeCut() bool {
	last := []byte{'\n'}
	if !f.isZipped && f.size > 0 && f.IsDelimited() {
		_, _ = f.ReadAt(last, f.size-1) // the main reading reports a fault
	}
	return last[0] != '\n' && last[0] != '\r'
}

// Next gives a line, or io.EOF.
func (l *Lines) Next() (string, error) {
	if last := len(l.returned) - 1; last >= 0 {
		line := l.returned[last]
		l.returned, l.Number = l.returned[:last], l.Number+1
		return line, nil
	}
	if !l.scanner.Scan() {
		if errors.Is(l.scanner.Err(), bufio.ErrTooLong) {
			return "", ErrorAt(l.Number+1, "the line is longer than %d MB", MaxRowBytes>>20)
		}
		return "", cmp.Or(WithoutPath(l.scanner.Err()), io.EOF)
	}
	line := l.scanner.Text()
	// Zero bytes from the start are UTF-16 with no byte-order mark, or no text at all.
	if l.Number++; !utf8.ValidString(line) || l.Number == 1 && strings.IndexByte(line, 0) >= 0 {
		return "", LineError{l.options.NotText("this"), l.Number}
	}
	return line, nil
}

// each visits the lines that are left.
func (l *Lines) each(visit func(line string) error) error {
	for {
		line, err := l.Next()
		if err == nil {
			err = visit(line)
		} else if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}

// all reads a file that is parsed whole, and ends each of its lines with LF.
func (l *Lines) all(maxBytes int) (text []byte, err error) {
	err = l.each(func(line string) error {
		if text = append(append(text, line...), '\n'); len(text) > maxBytes {
			return fmt.Errorf("it is longer than %d MB; split it", maxBytes>>20)
		}
		return nil
	})
	return text, err
}

// unread takes back the lines last read.
func (l *Lines) unread(taken []string) {
	for _, line := range slices.Backward(taken) {
		l.returned, l.Number = append(l.returned, line), l.Number-1
	}
}
