package ingest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
	"golang.org/x/text/transform"
)

const (
	maxJSONDepth = 100
	perfectFit   = maxColumns
	jsonSpace    = " \t\r\n"
)

// objects cuts a stream of JSON into the objects that are its rows. It only finds where each
// begins and ends, which lets it go on after a broken one; gjson checks and reads them.
type objects struct {
	reader    io.Reader
	encoding  string
	fit       func(gjson.Result) int // how much an object looks like a row
	isExcerpt bool                   // the text may stop anywhere

	text   string // read, and not yet taken
	err    error  // why there is no more
	line   int    // on which text begins
	indent int    // the spaces taken on this line, or -1 once anything else is
	open   []byte // around text: '[' for a list of rows, '{' for any other bracket
	key    string // the last string of a wrapping object
}

func newObjects(s source, fit func(gjson.Result) int) *objects {
	return &objects{reader: transform.NewReader(s, s.decoder()), encoding: s.Encoding, fit: fit, line: 1}
}

// next returns a row and its line, with the errors of a container.
func (o *objects) next() (row gjson.Result, line int, err error) {
	for err == nil && !row.Exists() {
		o.skipSpace()
		line = o.line
		switch {
		case o.text == "" && len(o.open) > 0 && errors.Is(o.err, io.EOF):
			err = errors.New("the JSON ends before its brackets close; the file may be cut short")
		case o.text == "":
			return row, line, withoutPath(o.err)
		case len(o.open) > maxJSONDepth:
			err = errTooDeep
		case o.text[0] == '#' || strings.HasPrefix(o.text, "//"):
			o.skipLine()
		case strings.IndexByte(",\x1a\x1e", o.text[0]) >= 0: // DOS ends a file with 1a; RFC 7464 parts rows with 1e
			o.take(1)
		case len(o.open) > 0 && o.open[len(o.open)-1] == '{':
			err = o.stepInWrapper()
		case o.text[0] == '{':
			row, err = o.object()
		case len(o.open) > 0:
			err = o.stepInList()
		default:
			err = o.stepOutside()
		}
	}
	if err != nil && !isOfRow(err) {
		if o.err != nil && !errors.Is(o.err, io.EOF) {
			return row, line, withoutPath(o.err)
		}
		err = lineError{err, line}
	}
	return row, line, err
}

var (
	errTooDeep = fmt.Errorf("the JSON is nested over %d deep", maxJSONDepth)
	errTooLong = fmt.Errorf("a JSON value is longer than %d MB", maxRowBytes>>20)
)

const errNoObject = badRow(`this is not a JSON object; expected {"name": value, ...}`)

// each hands over the rows that can be read, and returns the first fault of each kind.
func (o *objects) each(use func(gjson.Result)) (ofFile, ofRow error) {
	for {
		switch row, line, err := o.next(); {
		case err == nil:
			use(row)
		case errors.Is(err, io.EOF):
			return nil, ofRow
		case !isOfRow(err):
			return err, ofRow
		case ofRow == nil:
			ofRow = lineError{errors.New(err.Error()), line}
		}
	}
}

// stepOutside opens a list, or passes the text that a logger writes before an object.
func (o *objects) stepOutside() error {
	if rest, ok := strings.CutPrefix(o.text, "["); ok {
		if rest = strings.TrimLeft(rest, " \t"); rest == "" || strings.IndexByte("{[]\r\n", rest[0]) >= 0 {
			o.push('[')
			return nil
		}
	}
	if rest, ok := strings.CutPrefix(o.text, "\ufeff"); ok { // of a file joined to another
		o.text = rest
		return nil
	}
	// After a quotation mark, an object is more likely the rest of a line that lost its beginning.
	end := strings.IndexAny(o.text, "{\"\r\n\x00")
	switch {
	case end >= 0 && o.text[end] == 0 && o.line == 1:
		return o.notText()
	case end >= 0 && o.text[end] == '{':
		o.take(end)
		return nil
	}
	o.skipLine()
	return errNoObject
}

func (o *objects) stepInList() error {
	switch o.text[0] {
	case '[':
		o.push('[')
	case ']':
		o.pop()
	default:
		if err := o.skipScalar(); err != nil {
			return err
		}
		return errNoObject
	}
	return nil
}

// stepInWrapper passes over all of a wrapping object but its lists of rows.
func (o *objects) stepInWrapper() error {
	switch o.text[0] {
	case '[':
		o.take(1)
		o.skipSpace()
		end := o.measure().end
		bracket := byte('{')
		if o.isList(o.key, gjson.Parse(o.text[:end]), 0) {
			bracket = '['
		}
		o.open = append(o.open, bracket)
	case '{':
		o.push('{')
	case ']', '}':
		o.pop()
	case ':':
		o.take(1)
	default:
		return o.skipScalar()
	}
	return nil
}

func (o *objects) skipScalar() error {
	end := o.measure().end
	if end > maxRowBytes {
		return errTooLong
	}
	if !gjson.Valid(o.text[:end]) {
		return errors.New(jsonFault(o.text[:end]))
	}
	o.key = gjson.Parse(o.take(end)).Str
	return nil
}

// object takes the object ahead as a row, or steps into it if it wraps rows.
func (o *objects) object() (gjson.Result, error) {
	found := o.measure()
	text := o.text[:found.end]
	// Of JSON Lines, the next line begins with another object, or with a logger's text.
	_, below, _ := strings.Cut(o.text[:min(len(o.text), found.end+2)], "\n")
	isOneLine := len(o.open) == 0 && (below == "" || strings.IndexByte(" \t\"}", below[0]) < 0)
	isWhole := found.end <= maxRowBytes && found.depth == 0 && gjson.Valid(text)
	switch {
	case found.depth > maxJSONDepth:
		return gjson.Result{}, errTooDeep
	case found.hasArray && (isWhole || !isOneLine || o.isExcerpt || found.end > maxRowBytes) && o.wraps(gjson.Parse(text), 0, 3):
		o.push('{')
		return gjson.Result{}, nil
	case found.end > maxRowBytes:
		return gjson.Result{}, errTooLong
	case isWhole && !utf8.ValidString(text) || o.line == 1 && strings.HasPrefix(text, "{\x00"):
		return gjson.Result{}, o.notText()
	case isWhole:
		return gjson.Parse(strings.Clone(o.take(found.end))), nil // a cell that is kept must not hold the whole buffer
	case isOneLine:
		o.skipLine()
	case found.depth == 0:
		o.take(found.end)
	case len(o.open) == 0 && o.indent < 0:
		o.skipLine()
	case !o.skipToSibling():
		return gjson.Result{}, errors.New(jsonFault(text))
	}
	return gjson.Result{}, badRow(jsonFault(text))
}

// isList reports whether an array inside an object holds better rows than that object would be.
func (o *objects) isList(key string, first gjson.Result, outerFit int) bool {
	return outerFit == 0 && (key == "data" || key == "statements") || first.IsObject() && o.fit(first) > max(outerFit, 1)
}

// wraps looks for a list of rows, down to so many levels.
func (o *objects) wraps(object gjson.Result, outerFit, levels int) (found bool) {
	if outerFit = max(outerFit, o.fit(object)); levels == 0 || outerFit >= perfectFit {
		return false
	}
	object.ForEach(func(key, value gjson.Result) bool {
		found = value.IsArray() && o.isList(key.Str, value.Get("0"), outerFit) || value.IsObject() && o.wraps(value, outerFit, levels-1)
		return !found
	})
	return found
}

// skipToSibling looks below a broken object for the next that is indented like it.
func (o *objects) skipToSibling() bool {
	for indent := o.indent; indent >= 0; {
		o.skipLine()
		o.skipSpace()
		if o.text == "" {
			return len(o.open) == 0
		}
		if o.indent <= indent && (o.text[0] == '{' || o.text[0] == ']' && len(o.open) > 0) {
			return true
		}
	}
	return false
}

func jsonFault(text string) string {
	return fmt.Sprintf("the JSON is malformed: %v", json.Unmarshal([]byte(text), new(json.RawMessage)))
}

func (o *objects) notText() error {
	return fmt.Errorf("this is not %s text; save the file as UTF-8, or set input.encoding in tracebook.yaml (windows-1252, say)", o.encoding)
}
