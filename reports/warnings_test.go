package reports

import (
	"cmp"
	"strings"
	"testing"

	"tracebook/internal/job/jobtest"
	"tracebook/internal/store"
)

func TestOddNightsAreWarnedOf(t *testing.T) {
	type night struct {
		attempts, correct int
		hasFailed         bool
		firstItem, items  int
	}
	usual := night{attempts: 1000, correct: 700}
	for name, test := range map[string]struct {
		nights []night // the last is tonight
		want   string
	}{
		"first night": {[]night{usual}, ""},
		"usual night": {[]night{usual, usual, usual, {attempts: 400, correct: 240}}, ""},
		"nothing new": {
			[]night{usual, usual, usual, {}}, "No new rows have arrived since the previous publication.",
		},
		"read by a failed run": {[]night{usual, {attempts: 1000, correct: 700, hasFailed: true}, {}}, ""},
		"answers flipped": {
			[]night{usual, {attempts: 1000, correct: 300}},
			"30% of the 1000 new attempts are correct, against 70% on recent nights.",
		},
		"one easy item": {[]night{usual, {attempts: 189, correct: 187, firstItem: 10, items: 1}}, ""},
		"items that were always easy": {
			[]night{usual, usual, {attempts: 100, correct: 98, firstItem: 10}, {attempts: 200, correct: 195, firstItem: 10}}, "",
		},
		"too few to tell": {[]night{usual, {attempts: 20}}, ""},
		"export cut short": {
			[]night{usual, usual, {}, usual, {attempts: 50, correct: 35}},
			"New attempts fell to 50, from at least 1000 on each of the last 3 nights that had any.",
		},
		"weekend like the last": {
			[]night{usual, {attempts: 100, correct: 70}, usual, usual, {attempts: 50, correct: 35}}, "",
		},
		"night after the backlog": {[]night{{attempts: 100_000, correct: 70_000}, usual}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			j := jobtest.New(t)
			jobtest.Must(t, j.DB.Exec(t.Context(),
				"create or replace table attempts (attempt_id bigint, is_correct boolean, item_key integer)"))
			for i, n := range test.nights {
				j.RunID = i + 1
				status := "published"
				if j.RunID == len(test.nights) {
					status = "running"
				} else if n.hasFailed {
					status = "failed"
				}
				jobtest.Must(t, j.DB.Exec(t.Context(), `
					insert into runs (run_id, status, started_at) values ($id, $status, now());
					insert into run_stages values ($id, 'ingest', now(), 0);
					insert into deliveries (delivery_id, folder, path, fingerprint, is_present, rows_read, rows_duplicate, rows_skipped, rows_rejected, run_id)
					values ($id, 'logs', '', '', true, $attempts + 5, 5, 0, 0, $id);
					insert into attempts select ($id::bigint << 32) + range, range < $correct, $first + range % $items
					from range($attempts)`,
					store.Params{"id": j.RunID, "status": status, "attempts": n.attempts, "correct": n.correct,
						"first": n.firstItem, "items": cmp.Or(n.items, 10)}))
			}
			jobtest.Must(t, warn(t.Context(), j))
			if got := strings.Join(jobtest.Select[string](t, j, "select warning from run_warnings"), " "); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
