package platform

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/schema"
)

// loggedEvent is an attempt as an event gives it, still as text.
type loggedEvent struct{ student, item, time, id, correct, score, maximum string }

var eventHeader = []string{"student_id", "item_id", "answered_at", "event_id", "correct", "score", "max_score"}

func (e loggedEvent) cells() []string {
	return []string{e.student, e.item, e.time, e.id, e.correct, e.score, e.maximum}
}

func (e loggedEvent) hasMark() bool { return e.correct != "" || e.score != "" }

// mapping finds the attempt in an event. Its error is that of a row.
type mapping func(event gjson.Result) (loggedEvent, error)

// eachEvent reads the file anew, for a mapping that needs to know its other events.
type eachEvent func(use func(gjson.Result))

// revise takes what an event says of attempts that may be in other files.
type revise func(schema.Revision)

// eventLog is a platform that logs JSON events, of which some are attempts.
type eventLog struct {
	name       string
	fields     loggedEvent // where each part comes from, for check and messages
	matches    func(gjson.Result) bool
	newMapping func(eachEvent, revise) mapping
}

func (l eventLog) fit(object gjson.Result) int {
	if l.matches(object) {
		return format.PerfectFit
	}
	return 0
}

func (l eventLog) hasStart(start string) bool { return format.HasPerfectObject(start, l.fit) }

func (l eventLog) read(f *format.File) (format.Table, error) {
	for i, field := range l.fields.cells() {
		if field != "" {
			f.Uses(eventHeader[i], field)
		}
	}
	attemptOf := l.newMapping(func(use func(gjson.Result)) { // whatever is wrong with the file, the main reading reports
		_ = f.Objects(l.fit, func(event gjson.Result, _ int, _ error) error { use(event); return nil })
	}, f.Revise)
	return format.Table{Header: eventHeader, Rows: func(visit format.Visit) error {
		return f.Objects(l.fit, func(event gjson.Result, line int, fault error) error {
			attempt, err := attemptOf(event)
			// An envelope's entities need not say that they are Caliper's, but each has a type.
			if err != nil && !l.matches(event) && !event.Get("type").Exists() {
				err = fmt.Errorf("this is no %s event, though others in the file are", l.name)
			}
			// A usable score outranks the verdict, since a platform may call part of the marks a success.
			_, hasScore := cell.ParseNumber(attempt.score)
			if maximum, _ := cell.ParseNumber(attempt.maximum); hasScore && maximum > 0 {
				attempt.correct = ""
			}
			return visit(format.Row{Cells: attempt.cells(), Line: line, Err: cmp.Or(fault, err)})
		})
	}}, nil
}

// firstOf is the value at the first path that has one.
func firstOf(object gjson.Result, paths ...string) gjson.Result {
	for _, path := range paths {
		if value := object.Get(path); format.JSONText(value) != "" {
			return value
		}
	}
	return gjson.Result{}
}

// textOf is firstOf, as it was written.
func textOf(object gjson.Result, paths ...string) string {
	return format.JSONText(firstOf(object, paths...))
}

// uuid spells an id in one way: UUIDs are equal whatever their case.
func uuid(id gjson.Result) string { return strings.ToLower(format.JSONText(id)) }
