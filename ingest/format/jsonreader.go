package format

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
)

const (
	maxJSONDepth = 100
	lookahead    = 8 << 10
)

// Keys that come twice and bytes that are no UTF-8 have messages of their own.
var jsonOptions = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

// jsonReader decodes the value ahead without taking it, and counts lines.
type jsonReader struct {
	text    *bufio.Reader
	err     error // why the text stops before its end
	line    int   // on which the text ahead begins
	indent  int   // the spaces taken on this line, or -1 once anything else is
	decoder jsontext.Decoder
	peeked  bytes.Buffer // which the decoder reads without a copy
}

// jsonValue is a value, or as much as belongs to a broken one.
type jsonValue struct {
	text              []byte // good until the reader is next used
	isSound, isClosed bool
}

func (v jsonValue) fault() error {
	return fmt.Errorf("the JSON is malformed: %w", json.Unmarshal(v.text, new(json.RawMessage)))
}

// mayHoldRows looks for a list that is empty or begins with an object, which spares most rows a closer look.
func (v jsonValue) mayHoldRows() bool {
	for _, rest, found := bytes.Cut(v.text, []byte("[")); found; _, rest, found = bytes.Cut(rest, []byte("[")) {
		if rest = bytes.TrimSpace(rest); len(rest) > 0 && (rest[0] == '{' || rest[0] == ']') {
			return true
		}
	}
	return false
}

// IsTooDeep reports whether what the JSON value in a text holds is nested beyond the limit.
func IsTooDeep(text string) bool {
	if strings.Count(text, "{")+strings.Count(text, "[") <= maxJSONDepth {
		return false
	}
	decoder := jsontext.NewDecoder(strings.NewReader(text), jsonOptions...)
	for err := error(nil); err == nil && decoder.StackDepth()-1 <= maxJSONDepth; {
		_, err = decoder.ReadToken()
	}
	return decoder.StackDepth()-1 > maxJSONDepth
}

// peekValue looks ever further ahead, until the value ends or is too long.
func (r *jsonReader) peekValue() jsonValue {
	for n := lookahead; ; n = min(4*n, MaxRowBytes+4) {
		text := r.peek(n)
		if v := r.decode(text); len(v.text)+1 < n || len(v.text) > MaxRowBytes {
			return v
		}
	}
}

// decode gives the value that a text begins with.
func (r *jsonReader) decode(text []byte) jsonValue {
	r.peeked = *bytes.NewBuffer(text)
	r.decoder.Reset(&r.peeked, jsonOptions...)
	value, err := r.decoder.ReadValue()
	if err == nil {
		return jsonValue{text: value, isSound: true}
	} else if fault, ok := errors.AsType[*jsontext.SyntacticError](err); ok && !errors.Is(err, io.ErrUnexpectedEOF) {
		return brokenValue(text, min(int(fault.ByteOffset), len(text)-1))
	}
	return jsonValue{text: text}
}

// brokenValue finds the end of a value that has a fault at an offset, as NaN is. Its brackets may still close, unless
// another value begins there, a string runs past its line, or a line no longer looks like a part of it.
func brokenValue(text []byte, at int) jsonValue {
	if before := bytes.TrimSpace(text[:at]); (text[at] == '{' || text[at] == '[') && !bytes.HasSuffix(before, []byte(",")) {
		return jsonValue{text: text[:at]}
	}
	end := 0
	for line := range bytes.Lines(text) {
		if end > at && !continuesObject(line) && len(bytes.TrimSpace(line)) > 0 {
			break
		}
		if end += len(line); end > at && (bytes.Count(line, []byte(`"`))-bytes.Count(line, []byte(`\"`)))%2 == 1 {
			break
		}
	}
	if closed := len(gjson.GetBytes(text[:end], "..0").Raw); closed > at && closed < end { // gjson only counts brackets
		return jsonValue{text: text[:closed], isClosed: true}
	}
	return jsonValue{text: bytes.TrimSuffix(text[:end], []byte("\n"))}
}

func continuesObject(line []byte) bool { return strings.IndexByte(" \t\"}", line[0]) >= 0 }

// peek gives the next n bytes, or those that are left.
func (r *jsonReader) peek(n int) []byte {
	if n > r.text.Size() {
		r.text = bufio.NewReaderSize(r.text, 2*n)
	}
	text, err := r.text.Peek(n)
	if err != nil && !errors.Is(err, io.EOF) {
		r.err = WithoutPath(err)
	}
	return text
}

// take passes bytes that have been peeked at.
func (r *jsonReader) take(n int) {
	r.line, r.indent = r.line+bytes.Count(r.peek(n), []byte("\n")), -1
	_, _ = r.text.Discard(n)
}

// skipSpace gives the first byte that is no space, if there is one.
func (r *jsonReader) skipSpace() (first byte, isMore bool) {
	for next := r.peek(2); len(next) > 0; next = r.peek(2) {
		switch {
		case next[0] == '\n' || next[0] == '\r' && string(next) != "\r\n":
			r.line, r.indent = r.line+1, 0
		case next[0] != ' ' && next[0] != '\t' && next[0] != '\r':
			return next[0], true
		case r.indent >= 0:
			r.indent++
		}
		_, _ = r.text.Discard(1)
	}
	return 0, false
}

func (r *jsonReader) skipLine() {
	for text := r.peek(lookahead); len(text) > 0; text = r.peek(lookahead) {
		if end := bytes.IndexAny(text, "\r\n"); end >= 0 {
			r.take(end)
			return
		}
		r.take(len(text))
	}
}
