package platform

import (
	"errors"
	"slices"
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

// describedEntities finds the attempts, scores and items that a file writes out, alone or in an event.
func describedEntities(each eachEvent) map[string]gjson.Result {
	described := map[string]gjson.Result{}
	each(func(e gjson.Result) {
		object := e.Get("object")
		for _, entity := range []gjson.Result{
			e, object, e.Get("assignable"), object.Get("assignable"), e.Get("generated"), e.Get("generated.attempt"),
		} {
			id := format.JSONID(entity)
			if firstOf(entity, "assignee", "scoreGiven", "maxScore").Exists() ||
				entity.Get("isPartOf").Exists() && !described[id].Exists() {
				described[strings.Clone(id)] = entity.Get("{id,assignee,assignable,count,isPartOf,scoreGiven,maxScore}")
			}
		}
	})
	delete(described, "")
	return described
}

// caliperLog reads the grades of one file.
type caliperLog struct {
	described func() map[string]gjson.Result
}

// resolve finds the entity that has a field: at one of the paths, or else elsewhere in the file.
func (l caliperLog) resolve(e gjson.Result, field string, paths ...string) gjson.Result {
	for _, path := range paths {
		if entity := e.Get(path); entity.Get(field).Exists() {
			return entity
		}
	}
	if id := format.JSONID(e.Get(paths[0])); id != "" && l.described()[id].Get(field).Exists() {
		return l.described()[id]
	}
	return gjson.Result{}
}

// grade gives a GradeEvent's mark, and the Attempt that it grades.
func (l caliperLog) grade(e gjson.Result) (_ loggedEvent, attempt gjson.Result, _ error) {
	if e.Get("type").Str != "GradeEvent" {
		return loggedEvent{}, attempt, schema.ErrSkip
	}
	// Open edX writes both entities one level further down.
	attempt = l.resolve(e, "assignee", "object", "object.extensions", "generated.attempt")
	score := l.resolve(e, "scoreGiven", "generated", "generated.score")
	switch {
	case !attempt.Exists():
		return loggedEvent{}, attempt, errors.New(`the file nowhere gives the "assignee" of the attempt that is graded`)
	case !score.Exists() && e.Get("generated").Type == gjson.String:
		return loggedEvent{}, attempt, errors.New(`the file nowhere gives the score that "generated" refers to`)
	}
	graded := loggedEvent{
		student: format.JSONID(attempt.Get("assignee")),
		item:    format.JSONID(attempt.Get("assignable")),
		time:    textOf(e, "eventTime"),
		id:      uuid(e.Get("id")),
		score:   textOf(score, "scoreGiven"),
		maximum: textOf(score, "maxScore"),
	}
	if graded.maximum == "" {
		graded.maximum = textOf(l.resolve(attempt, "maxScore", "assignable"), "maxScore")
	}
	return graded, attempt, nil
}

// lastingID is an entity's IRI. That of a blank node means nothing outside its event.
func lastingID(entity gjson.Result) string {
	if id := format.JSONID(entity); !strings.HasPrefix(id, "_:") {
		return strings.Clone(id)
	}
	return ""
}

// newCaliperMapping first looks through the file for the quizzes whose questions are graded.
func newCaliperMapping(each eachEvent, revise revise) mapping {
	l := caliperLog{sync.OnceValue(func() map[string]gjson.Result { return describedEntities(each) })}
	wholes := func(student, item, attempt string) []schema.Revision {
		return slices.DeleteFunc([]schema.Revision{
			{Kind: schema.Whole, StudentID: student, ItemID: item}, {Kind: schema.Whole, StudentID: student, Scope: attempt},
		}, func(r schema.Revision) bool { return r.ItemID+r.Scope == "" })
	}
	// Open edX calls a single problem an Assessment, so the type shows a quiz only beside an AssessmentItem.
	isWhole, hasQuestions := map[schema.Revision]bool{}, false
	each(func(e gjson.Result) {
		if part, attempt, err := l.grade(e); err == nil && part.hasMark() {
			hasQuestions = hasQuestions || attempt.Get("assignable.type").Str == "AssessmentItem"
			quiz := l.resolve(attempt, "isPartOf", "assignable").Get("isPartOf")
			for _, r := range wholes(strings.Clone(part.student), lastingID(quiz), lastingID(attempt.Get("isPartOf"))) {
				isWhole[r] = true
				revise(r)
			}
		}
	})

	return func(e gjson.Result) (loggedEvent, error) {
		graded, attempt, err := l.grade(e)
		if err != nil {
			return graded, err
		}
		id := lastingID(e.Get("object"))
		if hasQuestions && attempt.Get("assignable.type").Str == "Assessment" ||
			slices.ContainsFunc(wholes(graded.student, graded.item, id), func(r schema.Revision) bool { return isWhole[r] }) {
			return graded, schema.ErrSkip
		}
		if id != "" && graded.id != "" && graded.hasMark() {
			revise(schema.Revision{
				Kind: schema.Grade, StudentID: graded.student, EventID: graded.id, Scope: id, Try: textOf(attempt, "count"),
			})
		}
		return graded, nil
	}
}
