package platform_test

import (
	"fmt"
	"strings"
	"testing"

	"tracebook/ingest/ingesttest"
)

func TestOpenEdXCountsEachServerCheckOnce(t *testing.T) {
	check := func(source, course string, second int, event string) string {
		return fmt.Sprintf(`{"username": "ann", "event_type": "problem_check", "event_source": %q, `+
			`"context": {"course_id": %q}, "time": "2026-03-01T10:00:0%d+00:00", "event": %s}`,
			source, course, second, event)
	}
	first := check("server", "spring", 1, `{"state": {"success": "correct"}, "problem_id": "p1", "success": "incorrect"}`)
	log := strings.Join([]string{
		"# rotated at midnight",
		check("browser", "spring", 1, `"input_p1=choice_2"`),
		"[2026-03-01 10:00:01] INFO [tracking] - " + first,
		check("server", "spring", 2, `"{\"problem_id\": \"p1\", \"success\": \"correct\"}"`),
		check("server", "autumn", 2, `{"problem_id": "p1", "success": "correct"}`),
		check("server", "spring", 3, `"{\"problem_id\": \"p1\", \"succ"`),
		"INFO " + first[:60], "  at a line of a stack trace",
		`{"event_type": "page_close", "event_source": "browser", "event": ""}`,
	}, "\n")
	fromBus := pretty(`{"name": "problem_check", "timestamp": "2026-03-01T10:00:01Z", "data": {"problem_id": "p1", ` +
		`"success": "incorrect"},
		"context": {"username": "ann", "event_source": "server", "course_id": "spring"}}`)
	ingesttest.New(t).Write("logs/a.log-20260301", log).Write("logs/b.json", fromBus).Run(0, 3).
		Expect(ingesttest.Attempts, "ann p1 0", "ann p1 1", "ann p1 1").
		Expect(ingesttest.Counts, "8 3 0 2 3", "1 0 1 0 0").
		Expect("select line from rejected_rows order by line", "6", "7", "8")
}
