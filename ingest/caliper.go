package ingest

import (
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

var caliper = eventFormat{
	name: "Caliper", matches: isCaliper, newMapping: newCaliperMapping,
	fields: loggedEvent{student: "object.assignee", item: "object.assignable", time: "eventTime", id: "id", score: "generated.scoreGiven", maximum: "generated.maxScore"},
}.platform()

func isCaliper(e gjson.Result) bool {
	return strings.Contains(e.Get(`\@context`).Raw, "caliper") ||
		strings.HasSuffix(e.Get("type").Str, "Event") && e.Get("eventTime").Exists() && e.Get("actor").Exists()
}

// iri names an entity, which may be written out or only referred to.
func iri(entity gjson.Result) string {
	if entity.IsObject() {
		entity = entity.Get("id")
	}
	return jsonText(entity)
}

// describedEntities finds the attempts and scores that a file writes out, alone or in an event.
func describedEntities(each eachObject) map[string]gjson.Result {
	described := map[string]gjson.Result{}
	each(func(e gjson.Result) {
		for _, entity := range []gjson.Result{e, e.Get("object"), e.Get("generated"), e.Get("generated.attempt")} {
			if firstOf(entity, "assignee", "scoreGiven").Exists() {
				described[strings.Clone(iri(entity))] = entity.Get("{assignee,assignable,scoreGiven,maxScore}")
			}
		}
	})
	return described
}

func newCaliperMapping(each eachObject) mapping {
	described := sync.OnceValue(func() map[string]gjson.Result { return describedEntities(each) })
	// resolve finds the entity that has a field: at one of the paths, or else elsewhere in the file.
	resolve := func(e gjson.Result, field string, paths ...string) gjson.Result {
		for _, path := range paths {
			if entity := e.Get(path); entity.Get(field).Exists() {
				return entity
			}
		}
		if id := iri(e.Get(paths[0])); id != "" {
			return described()[id]
		}
		return gjson.Result{}
	}

	return func(e gjson.Result) (loggedEvent, error) {
		if e.Get("type").Str != "GradeEvent" {
			return loggedEvent{}, errSkip
		}
		// Open edX writes both entities one level further down.
		attempt := resolve(e, "assignee", "object", "object.extensions", "generated.attempt")
		score := resolve(e, "scoreGiven", "generated", "generated.score")
		switch {
		case !attempt.Exists():
			return loggedEvent{}, badRow(`the file nowhere gives the "assignee" of the attempt that is graded`)
		case !score.Exists() && e.Get("generated").Type == gjson.String:
			return loggedEvent{}, badRow(`the file nowhere gives the score that "generated" refers to`)
		}
		maximum := firstOf(score, "maxScore")
		if !maximum.Exists() {
			maximum = attempt.Get("assignable.maxScore")
		}
		return loggedEvent{
			student: iri(attempt.Get("assignee")),
			item:    iri(attempt.Get("assignable")),
			time:    jsonText(e.Get("eventTime")),
			id:      uuid(e.Get("id")),
			score:   jsonText(score.Get("scoreGiven")),
			maximum: jsonText(maximum),
		}, nil
	}
}
