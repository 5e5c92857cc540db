package platform_test

import (
	"fmt"
	"testing"

	"tracebook/ingest/ingesttest"
)

func TestCaliperReadsGradesAndFollowsReferences(t *testing.T) {
	grade := func(n int, object, generated string) string {
		return fmt.Sprintf(`{"@context": "http://purl.imsglobal.org/ctx/caliper/v1p2", "id": "urn:uuid:%d", `+
			`"type": "GradeEvent", "actor": "urn:grader",
			"action": "Graded", "eventTime": "2026-03-01T10:00:0%[1]d.000Z", "object": %s, "generated": %s}`, n, object,
			generated)
	}
	first := grade(1, `{"assignee": {"id": "ann"}, "assignable": "q1"}`, `{"scoreGiven": 5.0, "maxScore": 5}`)
	envelope := `{"sensor": "urn:s", "data": [{"id": "ann", "type": "Person"}, ` + first + "," +
		grade(2, `"try2"`, `"score2"`) + "," +
		grade(3, `{"extensions": {"assignee": "bob", "assignable": {"id": "q1"}}}`,
			`{"score": {"scoreGiven": 1, "maxScore": 1}}`) + "," +
		grade(4, `"unknown"`, `{"scoreGiven": 1, "maxScore": 1}`) + `,
		{"id": "try2", "type": "Attempt", "assignee": "ann", "assignable": {"id": "q2", "maxScore": 3}},
		{"id": "score2", "type": "Score", "scoreGiven": 2}]}`
	ingesttest.New(t).Write("logs/a.json", envelope).Write("logs/b.json", first).Run(0, 1).
		Expect(ingesttest.Attempts, "ann q1 1", "ann q2 0.67", "bob q1 1").
		Expect(ingesttest.Counts, "7 3 0 3 1", "1 0 1 0 0").
		ExpectNote(`nowhere gives the "assignee"`)
}
