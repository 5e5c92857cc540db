package format

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

var (
	errTooDeep  = fmt.Errorf("the JSON is nested over %d deep", maxJSONDepth)
	errTooLong  = fmt.Errorf("a JSON value is longer than %d MB", MaxRowBytes>>20)
	errNoObject = errors.New(`this is not a JSON object; expected {"name": value, ...}`)
)

// VisitObject is given an object that is a row, or else the fault for which a row is lost.
type VisitObject func(object gjson.Result, line int, fault error) error

// objects finds the rows in a text that need not be JSON as a whole: it may have comments, a logger's words and
// broken rows. So each value is decoded by itself, and what lies between them is passed over here.
type objects struct {
	jsonReader
	options   *Options
	fit       func(gjson.Result) int
	visit     func(gjson.Result, error) error
	isExcerpt bool   // the text may stop anywhere
	open      []byte // around the text ahead: '[' for a list of rows, '{' for any other bracket
	key       string // the last string of a wrapping object
}

// Objects reads the file as JSON, and ends as Table.Rows does. fit says how much an object looks like a row.
func (f *File) Objects(fit func(gjson.Result) int, visit VisitObject) error {
	return (&objects{options: f.Options, fit: fit}).each(f.text(f.Charset), visit)
}

// HasPerfectObject reports whether the start of a file holds an object of PerfectFit.
func HasPerfectObject(start string, fit func(gjson.Result) int) bool {
	excerpt := &objects{options: &Options{}, fit: fit, isExcerpt: true}
	test := func(object gjson.Result, _ int, _ error) error { return stopIf(fit(object) == PerfectFit) }
	return strings.Contains(start, "{") && errors.Is(excerpt.each(strings.NewReader(start), test), errFound)
}

func (o *objects) each(text io.Reader, visit VisitObject) (err error) {
	var line int
	var ofVisit error
	o.text, o.line = bufio.NewReader(text), 1
	o.visit = func(object gjson.Result, fault error) error { ofVisit = visit(object, line, fault); return ofVisit }
	for err == nil {
		first, isMore := o.skipSpace()
		switch line = o.line; {
		case !isMore && len(o.open) == 0:
			return o.err
		case !isMore:
			err = errors.New("the JSON ends before its brackets close; the file may be cut short")
		case len(o.open) > maxJSONDepth:
			err = errTooDeep
		case first == '#' || first == '/' && string(o.peek(2)) == "//":
			o.skipLine()
		case first == ',' || first == 0x1a || first == 0x1e: // DOS ends a file with 1a; RFC 7464 parts rows with 1e
			o.take(1)
		case first == '{' && !o.isInWrapper():
			err = o.object()
		case len(o.open) > 0:
			err = o.stepInside(first)
		default:
			err = o.stepOutside()
		}
	}
	return cmp.Or[error](ofVisit, o.err, LineError{err, line})
}

func (o *objects) isInWrapper() bool { return len(o.open) > 0 && o.open[len(o.open)-1] == '{' }

func (o *objects) push(bracket byte) {
	o.take(1)
	o.open = append(o.open, bracket)
}

var listStart = regexp.MustCompile(`^\[[ \t]*([{[\]\r\n]|$)`)

// stepOutside opens a list, or passes the text that a logger writes before an object.
func (o *objects) stepOutside() error {
	text := o.peek(lookahead)
	// After a quotation mark, an object is more likely the rest of a line that lost its beginning.
	switch end := bytes.IndexAny(text, "{\"\r\n\x00"); {
	case text[0] == '[' && listStart.Match(text):
		o.push('[')
	case bytes.HasPrefix(text, []byte("\ufeff")): // of a file joined to another
		_, _ = o.text.Discard(len("\ufeff"))
	case end >= 0 && text[end] == 0 && o.line == 1:
		return o.options.NotText("this")
	case end >= 0 && text[end] == '{':
		o.take(end)
	default:
		o.skipLine()
		return o.visit(gjson.Result{}, errNoObject)
	}
	return nil
}

// stepInside passes over what is no object in a list of rows, and all of a wrapping object but its lists of rows.
func (o *objects) stepInside(first byte) error {
	switch isWrapper := o.isInWrapper(); {
	case first == '[' && isWrapper:
		o.push('{')
		if o.skipSpace(); o.isList(o.key, gjson.ParseBytes(o.peekValue().text), 0) {
			o.open[len(o.open)-1] = '['
		}
	case first == '[' || first == '{':
		o.push(first)
	case first == ']' || first == '}' && isWrapper:
		o.take(1)
		o.open = o.open[:len(o.open)-1]
	case first == ':' && isWrapper:
		o.take(1)
	default:
		scalar := o.peekValue()
		if len(scalar.text) > MaxRowBytes {
			return errTooLong
		} else if !scalar.isSound {
			return scalar.fault()
		}
		o.key = gjson.ParseBytes(scalar.text).Str
		if o.take(len(scalar.text)); !isWrapper {
			return o.visit(gjson.Result{}, errNoObject)
		}
	}
	return nil
}

// object visits the object ahead as a row, or steps into it if it wraps rows.
func (o *objects) object() error {
	v := o.peekValue()
	object, isLong := gjson.ParseBytes(v.text), len(v.text) > MaxRowBytes // a copy, which outlasts the buffer
	isOneLine := !v.isSound && len(o.open) == 0 && o.isOneLine(len(v.text))
	switch {
	case IsTooDeep(object.Raw):
		return errTooDeep
	case v.mayHoldRows() && (!isOneLine || o.isExcerpt || isLong) && o.wraps(object, 0, 3):
		o.push('{')
		return nil
	case isLong:
		return errTooLong
	case v.isSound && !utf8.ValidString(object.Raw) || o.line == 1 && strings.HasPrefix(object.Raw, "{\x00"):
		return o.options.NotText("this")
	case v.isSound:
		o.take(len(v.text))
		return o.visit(object, nil)
	}
	fault := v.fault()
	switch {
	case isOneLine || !v.isClosed && len(o.open) == 0 && o.indent < 0:
		o.skipLine()
	case v.isClosed:
		o.take(len(v.text))
	case !o.skipToSibling():
		return fault
	}
	return o.visit(gjson.Result{}, fault)
}

// isOneLine reports whether the broken object ahead is one of JSON Lines, where the next line begins with another
// object or with a logger's text.
func (o *objects) isOneLine(length int) bool {
	_, below, _ := bytes.Cut(o.peek(length+2), []byte("\n"))
	return len(below) == 0 || !continuesObject(below)
}

// isList reports whether an array inside an object holds better rows than that object would be.
func (o *objects) isList(key string, first gjson.Result, outerFit int) bool {
	isNamed := key == "data" || key == "statements"
	return outerFit == 0 && isNamed || first.IsObject() && o.fit(first) > max(outerFit, 1)
}

// wraps looks for a list of rows, down to so many levels.
func (o *objects) wraps(object gjson.Result, outerFit, levels int) (found bool) {
	if outerFit = max(outerFit, o.fit(object)); levels == 0 || outerFit >= PerfectFit {
		return false
	}
	object.ForEach(func(key, value gjson.Result) bool {
		found = value.IsArray() && o.isList(key.Str, value.Get("0"), outerFit) ||
			value.IsObject() && o.wraps(value, outerFit, levels-1)
		return !found
	})
	return found
}

// skipToSibling looks below a broken object for the next that is indented like it.
func (o *objects) skipToSibling() bool {
	for indent := o.indent; indent >= 0; {
		o.skipLine()
		first, isMore := o.skipSpace()
		if !isMore {
			return len(o.open) == 0
		}
		if o.indent <= indent && (first == '{' || first == ']' && len(o.open) > 0) {
			return true
		}
	}
	return false
}
