package ingest

import (
	"io"
	"strings"
)

// jsonLookahead is the least that objects keeps of the text ahead, while there is as much.
const jsonLookahead = 32 << 10

// extent is how far a JSON value reaches.
type extent struct {
	end      int
	depth    int  // of the brackets still open there
	hasArray bool // of objects, or empty
}

// measureJSON follows the brackets and strings of the value that text begins with, to its end or
// to where it can't go on.
func measureJSON(text string) (e extent) {
	last := byte(':')
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch c {
		case '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\n' {
					return extent{i, e.depth, e.hasArray}
				}
				if text[i] == '\\' && i+1 < len(text) && text[i+1] != '\n' {
					i++
				}
			}
			if e.depth == 0 {
				return extent{end: min(i+1, len(text))}
			}
		case '{', '[':
			if last != ':' && last != ',' && last != '[' || e.depth > maxJSONDepth {
				return extent{i, e.depth, e.hasArray}
			}
			e.depth++
			e.hasArray = e.hasArray || last == '[' && c == '{'
		case '}', ']':
			if e.depth == 0 {
				return extent{end: max(i, 1)}
			}
			e.hasArray = e.hasArray || last == '['
			if e.depth--; e.depth == 0 {
				return extent{i + 1, 0, e.hasArray}
			}
		case ' ', '\t', '\r', '\n', ',':
			if e.depth == 0 {
				return extent{end: max(i, 1)}
			}
			if c != ',' {
				continue
			}
		}
		last = c
	}
	return extent{len(text), e.depth, e.hasArray}
}

// measure reads on until the value ahead ends, or is too long.
func (o *objects) measure() extent {
	for {
		if e := measureJSON(o.text); e.end+1 < len(o.text) || e.end > maxRowBytes || !o.readMore() {
			return e
		}
	}
}

// readMore at least doubles the text, so that measuring it again takes linear time in all.
func (o *objects) readMore() bool {
	if o.err != nil {
		return false
	}
	var text strings.Builder
	more := max(len(o.text), 8*jsonLookahead)
	text.Grow(len(o.text) + more)
	text.WriteString(o.text)
	_, o.err = io.CopyN(&text, o.reader, int64(more))
	o.text = text.String()
	return true
}

func (o *objects) take(n int) string {
	taken := o.text[:n]
	o.text, o.line, o.indent = o.text[n:], o.line+strings.Count(taken, "\n"), -1
	return taken
}

func (o *objects) push(bracket byte) {
	o.take(1)
	o.open = append(o.open, bracket)
}

func (o *objects) pop() {
	o.take(1)
	o.open = o.open[:len(o.open)-1]
}

func (o *objects) skipSpace() {
	for ; ; o.text = o.text[1:] {
		if len(o.text) < jsonLookahead {
			o.readMore()
		}
		switch {
		case o.text == "" || strings.IndexByte(jsonSpace, o.text[0]) < 0:
			return
		case o.text[0] == '\n' || o.text[0] == '\r' && !strings.HasPrefix(o.text, "\r\n"):
			o.line, o.indent = o.line+1, 0
		case o.indent >= 0:
			o.indent++
		}
	}
}

func (o *objects) skipLine() {
	for {
		if end := strings.IndexAny(o.text, "\r\n"); end >= 0 {
			o.take(end)
			return
		}
		if o.text = ""; !o.readMore() {
			return
		}
	}
}
