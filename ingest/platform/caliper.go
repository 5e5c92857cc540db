package platform

import (
	"cmp"
	"errors"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"tracebook/ingest/format"
	"tracebook/ingest/schema"
)

var caliper = eventLog{
	name: "Caliper", matches: isCaliper, newMapping: newCaliperMapping,
	fields: loggedEvent{
		student: "object.assignee", item: "object.assignable", time: "eventTime", id: "id",
		score: "generated.scoreGiven", maximum: "generated.maxScore",
	},
}

func isCaliper(e gjson.Result) bool {
	return strings.Contains(e.Get(`\@context`).Raw, "caliper") ||
		strings.HasSuffix(e.Get("type").Str, "Event") && e.Get("eventTime").Exists() && e.Get("actor").Exists()
}

// describedEntities finds the attempts and scores that a file writes out, alone or in an event.
func describedEntities(each eachEvent) map[string]gjson.Result {
	described := map[string]gjson.Result{}
	each(func(e gjson.Result) {
		for _, entity := range []gjson.Result{e, e.Get("object"), e.Get("generated"), e.Get("generated.attempt")} {
			if firstOf(entity, "assignee", "scoreGiven").Exists() {
				described[strings.Clone(format.JSONID(entity))] = entity.Get("{assignee,assignable,scoreGiven,maxScore}")
			}
		}
	})
	return described
}

func newCaliperMapping(each eachEvent) mapping {
	described := sync.OnceValue(func() map[string]gjson.Result { return describedEntities(each) })
	// resolve finds the entity that has a field: at one of the paths, or else elsewhere in the file.
	resolve := func(e gjson.Result, field string, paths ...string) gjson.Result {
		for _, path := range paths {
			if entity := e.Get(path); entity.Get(field).Exists() {
				return entity
			}
		}
		if id := format.JSONID(e.Get(paths[0])); id != "" {
			return described()[id]
		}
		return gjson.Result{}
	}

	return func(e gjson.Result) (loggedEvent, error) {
		if e.Get("type").Str != "GradeEvent" {
			return loggedEvent{}, schema.ErrSkip
		}
		// Open edX writes both entities one level further down.
		attempt := resolve(e, "assignee", "object", "object.extensions", "generated.attempt")
		score := resolve(e, "scoreGiven", "generated", "generated.score")
		switch {
		case !attempt.Exists():
			return loggedEvent{}, errors.New(`the file nowhere gives the "assignee" of the attempt that is graded`)
		case !score.Exists() && e.Get("generated").Type == gjson.String:
			return loggedEvent{}, errors.New(`the file nowhere gives the score that "generated" refers to`)
		}
		return loggedEvent{
			student: format.JSONID(attempt.Get("assignee")),
			item:    format.JSONID(attempt.Get("assignable")),
			time:    textOf(e, "eventTime"),
			id:      uuid(e.Get("id")),
			score:   textOf(score, "scoreGiven"),
			maximum: cmp.Or(textOf(score, "maxScore"), textOf(attempt, "assignable.maxScore")),
		}, nil
	}
}
