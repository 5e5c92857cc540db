package ingest

import (
	"context"

	"tracebook/internal/job"
	"tracebook/internal/store"
	"tracebook/sql"
)

// Upgrade finishes migration 014: it gives the attempts of an older store their credit, from the logs that are still there.
func Upgrade(ctx context.Context, j *job.Job) error {
	ids, err := store.Select[int](ctx, j.DB, "from logs_to_reread order by delivery_id")
	if err != nil || len(ids) == 0 {
		return err
	}
	return j.DB.Transaction(ctx, func() error {
		lost, err := Restage(ctx, j, logs.name, ids)
		if err != nil {
			return err
		}
		j.Progress.Note("read %d of %d earlier logs again for their partial credit; attempts that are in none of them stay right or wrong",
			len(ids)-len(lost), len(ids))
		if err := Remerge(ctx, j, `
			create temp table reread_credits as `+sql.Text("staging/reread_credits")+`;
			create temp table reread_blanks as `+sql.Text("staging/reread_blanks")+`;
			update logged_attempts set credit = reread.credit
			from reread_credits as reread where logged_attempts.attempt_id = reread.attempt_id and next_row_id is null;
			update corrected_attempts set credit = reread.credit
			from reread_credits as reread
			where corrected_attempts.attempt_id = reread.attempt_id and corrected_attempts.row_id = next_row_id and corrected_attempts.credit is null;
			insert into corrected_attempts
			select attempt_id, next_row_id, credit, answered_at, position from reread_credits where credit <> next_credit and greatest(credit, next_credit) < 1;
			insert into logged_attempts by name from reread_blanks;
			update deliveries set rows_skipped = greatest(0, rows_skipped - blanks)
			from (select delivery_of(attempt_id) as id, count(*) as blanks from reread_blanks group by id) where delivery_id = id;
			drop table reread_credits; drop table reread_blanks`); err != nil {
			return err
		}
		return j.DB.Exec(ctx, "drop table staged_logs; truncate logs_to_reread")
	})
}
