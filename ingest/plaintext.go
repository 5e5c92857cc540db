package ingest

import (
	"errors"
	"fmt"
	"io"
	"strings"
)

var paragraphHeader = []string{"subcorpus", "text"}

// plainText reads the paragraphs of a text file, which blank lines part.
type plainText struct {
	lines     *lines
	subcorpus string
	taken     []string
}

func openPlainText(s source) (container, error) {
	return &plainText{lines: newLines(s), subcorpus: s.subfolder}, nil
}

func (p *plainText) header() []string { return paragraphHeader }

func (p *plainText) next() ([]string, int, error) {
	p.taken = p.taken[:0]
	first, size := 0, 0
	for size <= maxRowBytes {
		line, err := p.lines.next()
		if err != nil && (!errors.Is(err, io.EOF) || size == 0) {
			return nil, first, err
		}
		if line = strings.TrimSpace(line); line != "" {
			if size == 0 {
				first = p.lines.number
			}
			p.taken, size = append(p.taken, line), size+len(line)
		} else if size > 0 {
			return []string{p.subcorpus, strings.Join(p.taken, " ")}, first, nil
		}
	}
	return nil, first, lineError{fmt.Errorf("the paragraph is longer than %d MB; part paragraphs with blank lines", maxRowBytes>>20), first}
}
