package platform

import (
	"cmp"
	"path"
	"strings"

	"github.com/tidwall/gjson"

	"tracebook/ingest/cell"
	"tracebook/ingest/schema"
)

var xAPI = eventLog{
	name: "xAPI", matches: isStatement, newMapping: newStatementMapping,
	fields: loggedEvent{
		student: "actor", item: "object.id", time: "timestamp", id: "id",
		correct: "result.success", score: "result.score.raw", maximum: "result.score.max",
	},
}

// statementOf unwraps the record that a store such as Learning Locker or Elasticsearch keeps around a statement.
func statementOf(record gjson.Result) gjson.Result {
	for _, key := range []string{"_source", "statement"} {
		if inner := record.Get(key); inner.IsObject() {
			record = inner
		}
	}
	return record
}

func isStatement(record gjson.Result) bool {
	s := statementOf(record)
	return s.Get("verb.id").Exists() && s.Get("actor").IsObject()
}

// verbOf is the last word of the verb's IRI, since several vocabularies define the same verbs.
func verbOf(s gjson.Result) string { return strings.ToLower(path.Base(s.Get("verb.id").Str)) }

func isAnswer(verb string) bool { return verb == "answered" || verb == "evaluated" }

// newStatementMapping first looks through the file for what one statement says of another, so that what is voided or
// summed up in the same file counts as skipped.
func newStatementMapping(each eachEvent, revise revise) mapping {
	isSaid, hasQuestions := map[schema.Revision]bool{}, false
	each(func(record gjson.Result) {
		s := statementOf(record)
		hasQuestions = hasQuestions || isAnswer(verbOf(s)) && !isQuiz(s) && statementAttempt(s).hasMark()
		for _, r := range statementRevisions(s) {
			r.StudentID, r.ItemID, r.EventID = strings.Clone(r.StudentID), strings.Clone(r.ItemID), strings.Clone(r.EventID)
			isSaid[r] = true
		}
	})
	for r := range isSaid {
		revise(r)
	}

	return func(record gjson.Result) (loggedEvent, error) {
		s := statementOf(record)
		if verb := verbOf(s); verb == "voided" {
			return loggedEvent{}, schema.ErrRevision
		} else if !isAnswer(verb) {
			return loggedEvent{}, schema.ErrSkip
		}
		attempt, object := statementAttempt(s), s.Get("object")
		isWhole := isSaid[schema.Revision{Kind: schema.Whole, StudentID: attempt.student, ItemID: attempt.item}] ||
			object.Get("definition.interactionType").Str == "compound" || hasQuestions && isQuiz(s)
		isActivity := cmp.Or(object.Get("objectType").Str, "Activity") == "Activity"
		isVoided := isSaid[schema.Revision{Kind: schema.Void, EventID: attempt.id}]
		if isWhole || !isActivity || isVoided || awaitsGrader(s) || firstOf(record, "voided", "_source.voided").Bool() {
			return attempt, schema.ErrSkip
		}
		return attempt, nil
	}
}

// isQuiz reports whether a statement's activity is of a type that holds questions.
func isQuiz(s gjson.Result) bool {
	definition := s.Get("object.definition")
	return cell.IsListed("assessment quiz attempt course module lesson", path.Base(definition.Get("type").Str)) &&
		!definition.Get("interactionType").Exists()
}

// awaitsGrader knows an essay that was handed in, has earned nothing and is not complete.
func awaitsGrader(s gjson.Result) bool {
	result := s.Get("result")
	return result.Get("completion").Type == gjson.False && textOf(result, "response") != "" &&
		s.Get("object.definition.interactionType").Str == "long-fill-in" &&
		!result.Get("success").Bool() && firstOf(result, "score.raw", "score.scaled").Float() == 0
}

// statementRevisions gives the statement that one voids, or the activities of which it marks a part.
func statementRevisions(s gjson.Result) (revisions []schema.Revision) {
	verb, parents := verbOf(s), s.Get("context.contextActivities.parent")
	if id := uuid(s.Get("object.id")); verb == "voided" && id != "" {
		return []schema.Revision{{Kind: schema.Void, EventID: id}}
	} else if !isAnswer(verb) || !parents.Exists() {
		return nil
	}
	part := statementAttempt(s)
	for _, parent := range parents.Array() {
		if id := parent.Get("id").Str; id != part.item && part.hasMark() {
			revisions = append(revisions, schema.Revision{Kind: schema.Whole, StudentID: part.student, ItemID: id})
		}
	}
	return revisions
}

func statementAttempt(s gjson.Result) loggedEvent {
	result := s.Get("result")
	attempt := loggedEvent{
		student: agentID(s.Get("actor")),
		item:    textOf(s, "object.id"),
		time:    textOf(s, "timestamp", "stored"),
		id:      uuid(s.Get("id")),
		correct: textOf(result, "success"),
		score:   textOf(result, "score.raw"),
		maximum: textOf(result, "score.max"),
	}
	if attempt.score == "" || attempt.maximum == "" {
		attempt.score, attempt.maximum = textOf(result, "score.scaled"), "1"
	} else if lowest := result.Get("score.min").Num; lowest > 0 { // as from 1 to 4; below 0 are penalties
		attempt.score = cell.FormatNumber(result.Get("score.raw").Float() - lowest)
		attempt.maximum = cell.FormatNumber(result.Get("score.max").Float() - lowest)
	}
	return attempt
}

// agentID is whichever of the four identifiers the actor has. An account's name is unique only
// on its site.
func agentID(actor gjson.Result) string {
	if name := textOf(actor, "account.name"); name != "" {
		site := strings.TrimPrefix(strings.TrimPrefix(actor.Get("account.homePage").Str, "https://"), "http://")
		return strings.TrimSuffix(name+"@"+strings.TrimSuffix(site, "/"), "@")
	}
	mailbox := strings.ToLower(firstOf(actor, "mbox", "mbox_sha1sum").Str)
	return cmp.Or(strings.TrimPrefix(mailbox, "mailto:"), actor.Get("openid").Str)
}
