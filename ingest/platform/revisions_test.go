package platform_test

import (
	"fmt"
	"strings"
	"testing"

	"tracebook/ingest"
	"tracebook/ingest/ingesttest"
	"tracebook/internal/job/jobtest"
)

func edXEvent(name, user string, minute int, fields string) string {
	return fmt.Sprintf(`{"event_type": %q, "event_source": "server", "username": %q, "context": {"course_id": "c"}, `+
		`"time": "2026-03-01T10:%02d:00+00:00", "event": {"problem_id": "p", %s}}`+"\n", name, user, minute, fields)
}

func gradeEvent(n int, attempt, item, rest string, score int) string {
	return fmt.Sprintf(`{"@context": "http://purl.imsglobal.org/ctx/caliper/v1p1", "id": "urn:uuid:%d", `+
		`"type": "GradeEvent", "eventTime": "2026-03-01T10:00:0%[1]d.000Z", "generated": {"scoreGiven": %d, "maxScore": 2}, `+
		`"object": {"id": %q, "assignee": "ann", "assignable": %s%s}}`+"\n", n, score, attempt, item, rest)
}

func TestRevisionsReachAcrossFilesInAnyOrder(t *testing.T) {
	const right, wrong = `"result": {"success": true}`, `"result": {"success": false}`
	const inQuiz = `, "context": {"contextActivities": {"parent": [{"id": "quiz"}]}}`
	for name, c := range map[string]struct{ first, second, before, after string }{
		"a void": {
			statement("a", annAgent, "answered", "q", wrong) + statement("b", annAgent, "answered", "r", right),
			statement("c", `{"mbox": "mailto:t@example.org"}`, "voided", "A", `"version": "1.0.3"`),
			"ann@example.org q 0|ann@example.org r 1", "ann@example.org r 1",
		},
		"an xAPI total": {
			statement("a", annAgent, "answered", "quiz", wrong),
			`{"_source": ` + statement("b", annAgent, "answered", "q", right+inQuiz) + "}",
			"ann@example.org quiz 0", "ann@example.org q 1",
		},
		"a rescore": {
			edXEvent("problem_check", "bo", 1, `"attempts": 1, "grade": 0, "max_grade": 2`) +
				edXEvent("problem_check", "bo", 2, `"attempts": 2, "grade": 0, "max_grade": 2`) +
				edXEvent("problem_check", "cy", 3,
					`"success": "incorrect", "correct_map": {"a": {"queuestate": {"key": "k"}}}`),
			edXEvent("problem_rescore", "staff", 9, `"student": "bo", "attempts": 2, "new_score": 1, "new_total": 2`) +
				edXEvent("problem_rescore", "staff", 8, `"student": "bo", "attempts": 2, "new_score": 2, "new_total": 2`),
			"bo p 0|bo p 0", "bo p 0|bo p 0.5",
		},
		"a regrade": {
			gradeEvent(1, "try1", `"q"`, "", 0) + gradeEvent(2, "try2", `"q"`, "", 0), gradeEvent(3, "try1", `"q"`, "", 1),
			"ann q 0|ann q 0", "ann q 0.5|ann q 0",
		},
		"a Caliper total": {
			gradeEvent(3, "whole", `"quiz"`, "", 1), gradeEvent(1, "part", `"q"`, `, "isPartOf": "whole"`, 2),
			"ann quiz 0.5", "ann q 1",
		},
		"DataShop's zone": {
			tabbed(stepHeader, "s|Unit u|P|1|a|2026-03-02 09:01:00|hint||", "s|Unit u|P|1|c|2026-03-02 09:05:00|hint||"),
			tabbed(transactionHeader, "s|2026-03-02 09:03:00|Pacific Standard Time|u|P|1|b|1|OK|||||"),
			"s P / a 0|s P / c 0", "s P / a 0|s P / b 1|s P / c 0",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			before, after := strings.Split(c.before, "|"), strings.Split(c.after, "|")
			ingesttest.New(t).Write("logs/b.txt", c.second).Run(0, 0).Remove("logs").Write("logs/a.txt", c.first).Run(0, 0).
				Expect(ingesttest.Attempts, after...)

			p := ingesttest.New(t).Write("logs/a.txt", c.first).Run(0, 0).Expect(ingesttest.Attempts, before...).
				Write("logs/b.txt", c.second).Run(0, 0).Expect(ingesttest.Attempts, after...).
				Write("logs/again.txt", "\n"+c.first).Run(0, 0).Run(0, 0).Expect(ingesttest.Attempts, after...)
			jobtest.Must(t, p.DB.Transaction(t.Context(), func() error {
				_, err := ingest.TakeBack(t.Context(), p.Job, "logs", 2, []int{1, 3})
				return err
			}))
			p.Expect(ingesttest.Attempts, before...)
		})
	}
}

func TestDataShopQuotesOutcomesAndZones(t *testing.T) {
	row := func(second int, zone, step, outcome, feedback string) string {
		return fmt.Sprintf("s|2026-07-02 09:00:0%d|%s|u|P|1|%s|1|%s|%s||||", second, zone, step, outcome, feedback)
	}
	ingesttest.New(t).Write("logs/a.txt", tabbed(transactionHeader,
		row(1, "EDT", "a", "HELP_REQUEST", `"so`), row(2, "GMT-04:00", `"b,c"`, "OK", `3"`), row(3, "EDT", "d", "JIT", ""),
	)).Run(0, 0).Expect("select item_id, credit, answered_at from logged_attempts order by 1",
		"P / a 0.0 2026-07-02 13:00:01+00", "P / b,c 1.0 2026-07-02 13:00:02+00").Expect(ingesttest.Counts, "3 2 0 1 0")
}

func TestAQuizBesideQuestionsAndAnEssayThatWaitsAreNoAttempts(t *testing.T) {
	typed := func(id, definition, result string) string {
		return strings.Replace(statement(id, annAgent, "answered", id, `"result": `+result),
			`"object": {`, `"object": {"definition": `+definition+", ", 1)
	}
	ingesttest.New(t).Write("logs/x.json", typed("q", `{"interactionType": "choice"}`, `{"success": true}`)+
		typed("quiz", `{"type": "http://adlnet.gov/expapi/activities/assessment"}`, `{"success": true}`)+
		typed("essay", `{"interactionType": "long-fill-in"}`, `{"success": false, "completion": false, "response": "So."}`)).
		Write("logs/c.json", gradeEvent(1, "a", `{"id": "q", "type": "AssessmentItem"}`, "", 2)+
			gradeEvent(2, "b", `{"id": "quiz", "type": "Assessment"}`, "", 1)).
		Run(0, 0).Expect(ingesttest.Attempts, "ann q 1", "ann@example.org q 1")
}
