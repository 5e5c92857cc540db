package ingest

import (
	"context"

	"tracebook/internal/store"
	"tracebook/sql"
)

const storePlainLogs = "insert into logged_attempts by name select row_id as attempt_id, * exclude (row_id, is_counted) from staged_logs"

// isPlain reports whether the staged rows are logs of which none can repeat or clash with another
// row, so that they need no merge. A property test holds its verdict to the merge's result.
func (l *loader) isPlain(ctx context.Context) (bool, error) {
	if l.folder != logs || l.alwaysMerges {
		return false, nil
	}
	spans, err := store.Select[struct {
		First, Last int64
		HasEvents   bool
	}](ctx, l.DB, sql.Text("staging/plain_span"))
	if err != nil || len(spans) == 0 {
		return false, err
	}
	return store.SelectOne[bool](ctx, l.DB, sql.Text("staging/logs_are_plain"),
		store.Params{"first_time": spans[0].First, "last_time": spans[0].Last, "has_events": spans[0].HasEvents})
}
