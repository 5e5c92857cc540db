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

// statementOf unwraps the record that a store such as Learning Locker keeps around a statement.
func statementOf(record gjson.Result) gjson.Result {
	if inner := record.Get("statement"); inner.IsObject() {
		return inner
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

// newStatementMapping first looks through the file for what one statement says of another.
func newStatementMapping(each eachEvent) mapping {
	type activity struct{ statement, id string }
	isVoided, hasParts := map[string]bool{}, map[activity]bool{}
	each(func(record gjson.Result) {
		s := statementOf(record)
		if verb := verbOf(s); verb == "voided" {
			isVoided[uuid(s.Get("object.id"))] = true
		} else if whole := s.Get("context.statement.id"); isAnswer(verb) && whole.Exists() {
			for _, parent := range s.Get("context.contextActivities.parent").Array() {
				hasParts[activity{strings.Clone(uuid(whole)), strings.Clone(parent.Get("id").Str)}] = true
			}
		}
	})
	delete(isVoided, "")

	return func(record gjson.Result) (loggedEvent, error) {
		s := statementOf(record)
		if !isAnswer(verbOf(s)) {
			return loggedEvent{}, schema.ErrSkip
		}
		object, result := s.Get("object"), s.Get("result")
		attempt := loggedEvent{
			student: agentID(s.Get("actor")),
			item:    textOf(object, "id"),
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
		isWhole := hasParts[activity{attempt.id, attempt.item}] ||
			object.Get("definition.interactionType").Str == "compound"
		isActivity := cmp.Or(object.Get("objectType").Str, "Activity") == "Activity"
		if isWhole || !isActivity || isVoided[attempt.id] || record.Get("voided").Bool() {
			return attempt, schema.ErrSkip
		}
		return attempt, nil
	}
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
