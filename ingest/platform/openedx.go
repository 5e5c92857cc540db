package platform

import (
	"cmp"
	"errors"
	"time"

	"github.com/tidwall/gjson"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/schema"
)

var openEdX = eventLog{
	name: "Open edX", matches: isEdXEvent,
	newMapping: func(_ eachEvent, revise revise) mapping {
		return func(e gjson.Result) (loggedEvent, error) { return edXAttempt(e, revise) }
	},
	fields: loggedEvent{
		student: "username", item: "event.problem_id", time: "time", id: "context.course_id + time + event.attempts",
		correct: "event.success", score: "event.grade", maximum: "event.max_grade",
	},
}

// Logs name an event's fields event_type, event and time; the event bus names them name, data and
// timestamp, and keeps the user and the source in the context.
func isEdXEvent(e gjson.Result) bool {
	return firstOf(e, "event_type", "name").Exists() && (e.Get("event").Exists() || e.Get("data").Exists()) &&
		firstOf(e, "event_source", "context.event_source", "context.org_id").Exists()
}

func edXAttempt(e gjson.Result, revise revise) (loggedEvent, error) {
	name := firstOf(e, "event_type", "name").Str
	isCheck := (name == "problem_check" || name == "save_problem_check") && // its older name
		cmp.Or(firstOf(e, "event_source", "context.event_source").Str, "server") == "server"
	if !isCheck && name != "problem_rescore" {
		return loggedEvent{}, schema.ErrSkip
	}
	check := firstOf(e, "event", "data")
	if check.Type == gjson.String {
		if format.IsTooDeep(check.Str) || !gjson.Valid(check.Str) {
			return loggedEvent{}, errors.New(`"event" is cut short, or is not JSON`)
		}
		check = gjson.Parse(check.Str)
	}
	attempt := loggedEvent{
		student: textOf(e, "username", "context.username"),
		item:    textOf(check, "problem_id"),
		time:    textOf(e, "time", "timestamp"),
		correct: textOf(check, "success"),
		score:   textOf(check, "grade"),
		maximum: textOf(check, "max_grade"),
	}
	if attempt.time == "" {
		return attempt, errors.New(`the event has no "time"`)
	}
	if !isCheck {
		// A rescore runs as a task of the instructor who asked for it, and then names the student apart.
		attempt.student = cmp.Or(textOf(check, "student"), attempt.student)
		return attempt, edXRescore(attempt, e.Get("context.course_id").Str, check, revise)
	}
	// Until an external grader answers, the check is logged as incorrect.
	for _, part := range check.Get("correct_map.@values").Array() {
		if part.Get("queuestate").IsObject() {
			return attempt, schema.ErrSkip
		}
	}
	// Events have no id, and two runs of a course may share a problem's.
	instant := attempt.time
	if t, err := time.Parse(time.RFC3339, instant); err == nil {
		instant = t.UTC().Format(time.RFC3339Nano)
	}
	attempt.id = e.Get("context.course_id").Str + " " + instant + " " + textOf(check, "attempts")
	return attempt, nil
}

func edXRescore(attempt loggedEvent, course string, rescore gjson.Result, revise revise) error {
	at, _, err := cell.NewCalendar(time.UTC, cell.MonthFirst, nil).ParseTime(attempt.time)
	score, hasScore := cell.ParseNumber(textOf(rescore, "new_score", "grade"))
	maximum, _ := cell.ParseNumber(textOf(rescore, "new_total", "max_grade"))
	credit, hasCredit := cell.ParseOutcome(attempt.correct)
	if hasScore && maximum > 0 {
		credit, hasCredit = score/maximum, true
	}
	if err != nil || !hasCredit || attempt.student == "" || attempt.item == "" {
		return errors.New(`the rescore lacks its student, "problem_id", "time" or "new_score"`)
	}
	revise(schema.NewRescore(attempt.student, attempt.item, course, textOf(rescore, "attempts"), credit, at))
	return schema.ErrRevision
}
