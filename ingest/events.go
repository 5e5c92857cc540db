package ingest

import (
	"strings"

	"github.com/tidwall/gjson"
)

// loggedEvent is an attempt as an event gives it, still as text.
type loggedEvent struct{ student, item, time, id, correct, score, maximum string }

var eventHeader = []string{"student_id", "item_id", "answered_at", "event_id", "correct", "score", "max_score"}

func (e loggedEvent) appendTo(cells []string) []string {
	return append(cells, e.student, e.item, e.time, e.id, e.correct, e.score, e.maximum)
}

// preferScore drops the verdict of an event that has a usable score, since a platform may call part of the marks a success.
func (e *loggedEvent) preferScore() {
	_, hasScore := parseNumber(e.score)
	if maximum, _ := parseNumber(e.maximum); hasScore && maximum > 0 {
		e.correct = ""
	}
}

// mapping finds the attempt in an event, or returns errSkip or a badRow.
type mapping func(event gjson.Result) (loggedEvent, error)

// eachObject reads the file anew, for a mapping that needs to know its other events.
type eachObject func(use func(gjson.Result))

// eventFormat is a platform that logs JSON events, of which some are attempts.
type eventFormat struct {
	name       string
	fields     loggedEvent // where each part comes from, for check and messages
	matches    func(gjson.Result) bool
	newMapping func(eachObject) mapping
}

func (f eventFormat) platform() *platform {
	return &platform{name: f.name, folders: "logs", hasStart: f.hasStart, fromText: f.open}
}

func (f eventFormat) fit(object gjson.Result) int {
	if f.matches(object) {
		return perfectFit
	}
	return 0
}

func (f eventFormat) hasStart(start string) (found bool) {
	if strings.Contains(start, "{") {
		excerpt := &objects{reader: strings.NewReader(start), fit: f.fit, isExcerpt: true, line: 1}
		_, _ = excerpt.each(func(object gjson.Result) { found = found || f.matches(object) })
	}
	return found
}

func (f eventFormat) open(s source) (container, error) {
	for i, field := range f.fields.appendTo(nil) {
		if field != "" {
			s.uses(eventHeader[i], field)
		}
	}
	each := func(use func(gjson.Result)) {
		_ = s.reread(func(s source) error { // whatever is wrong with the file, the main reading reports
			err, _ := newObjects(s, f.fit).each(use)
			return err
		})
	}
	return &events{format: f, objects: newObjects(s, f.fit), mapping: f.newMapping(each)}, nil
}

// events is the container of an eventFormat.
type events struct {
	format  eventFormat
	objects *objects
	mapping mapping
	cells   []string
}

func (e *events) header() []string { return eventHeader }

func (e *events) next() ([]string, int, error) {
	event, line, err := e.objects.next()
	if err != nil {
		return nil, line, err
	}
	attempt, err := e.mapping(event)
	// An envelope's entities need not say that they are Caliper's, but each has a type.
	if err != nil && !e.format.matches(event) && !event.Get("type").Exists() {
		err = badRow("this is no " + e.format.name + " event, though others in the file are")
	}
	attempt.preferScore()
	e.cells = attempt.appendTo(e.cells[:0])
	return e.cells, line, err
}

// firstOf is the value at the first path that has one.
func firstOf(object gjson.Result, paths ...string) gjson.Result {
	for _, path := range paths {
		if value := object.Get(path); jsonText(value) != "" {
			return value
		}
	}
	return gjson.Result{}
}
