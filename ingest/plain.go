package ingest

import (
	"context"

	"tracebook/internal/store"
	"tracebook/sql"
)

// storeIfPlain stores the staged logs as they are, if none can repeat or clash with another row.
func (l *loader) storeIfPlain(ctx context.Context, batch []*delivery) (isStored bool, err error) {
	if l.folder != logs {
		return false, nil
	}
	if err := l.unstage(ctx, batch); err != nil {
		return false, err
	}
	if isPlain, err := store.SelectOne[bool](ctx, l.DB, sql.Text("staging/logs_are_plain")); err != nil || !isPlain {
		return false, err
	}
	if err := l.DB.Exec(ctx, `
		insert into logged_attempts by name select row_id as attempt_id, * exclude (row_id, is_counted) from staged_logs;
		drop table staged_logs`); err != nil {
		return false, err
	}
	return true, l.record(ctx, batch)
}
