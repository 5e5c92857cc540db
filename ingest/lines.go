package ingest

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/transform"
)

// maxRowBytes limits a line, a row of several lines, and a paragraph.
const maxRowBytes = 8 << 20

// readBytes is how much of a file one system call reads.
const readBytes = 256 << 10

// lineError is a fault of a whole file that shows on one line.
type lineError struct {
	error
	line int
}

// lines reads a text file line by line, and can take lines back.
type lines struct {
	scanner  *bufio.Scanner
	encoding string
	number   int      // of the line last read
	returned []string // the next to read is last
}

func newLines(s source) *lines {
	scanner := bufio.NewScanner(transform.NewReader(bufio.NewReaderSize(s, int(min(s.size, readBytes))), s.decoder()))
	scanner.Buffer(nil, maxRowBytes)
	scanner.Split(scanLine)
	return &lines{scanner: scanner, encoding: s.Encoding}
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

func (l *lines) next() (string, error) {
	l.number++
	if last := len(l.returned) - 1; last >= 0 {
		line := l.returned[last]
		l.returned = l.returned[:last]
		return line, nil
	}
	if !l.scanner.Scan() {
		l.number--
		switch err := l.scanner.Err(); {
		case errors.Is(err, bufio.ErrTooLong):
			return "", lineError{fmt.Errorf("the line is longer than %d MB", maxRowBytes>>20), l.number + 1}
		case err != nil:
			return "", withoutPath(err)
		}
		return "", io.EOF
	}
	line := l.scanner.Text()
	// Zero bytes from the start are UTF-16 with no byte-order mark, or no text at all.
	if !utf8.ValidString(line) || l.number == 1 && strings.IndexByte(line, 0) >= 0 {
		return "", lineError{fmt.Errorf("this is not %s text; save the file as UTF-8, or set input.encoding in tracebook.yaml (windows-1252, say)", l.encoding), l.number}
	}
	return line, nil
}

// all reads a file that is parsed whole, and ends each of its lines with LF.
func (l *lines) all(maxBytes int) ([]byte, error) {
	var text []byte
	for {
		line, err := l.next()
		if errors.Is(err, io.EOF) {
			return text, nil
		}
		if err != nil {
			return nil, err
		}
		if text = append(append(text, line...), '\n'); len(text) > maxBytes {
			return nil, fmt.Errorf("it is longer than %d MB; split it", maxBytes>>20)
		}
	}
}

// unread takes back the lines last read.
func (l *lines) unread(taken []string) {
	for i := len(taken) - 1; i >= 0; i-- {
		l.returned = append(l.returned, taken[i])
	}
	l.number -= len(taken)
}
