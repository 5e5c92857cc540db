package forget

import (
	"context"
	"fmt"

	"tracebook/ingest"
	"tracebook/internal/job"
	"tracebook/internal/store"
	"tracebook/sql"
)

// undoAttempts first goes by the stored versions, then merges again what the files repeat of the same
// students and items. Tries that are told apart only by their order are counted off anew.
func undoAttempts(ctx context.Context, j *job.Job, params store.Params) error {
	if err := j.DB.Exec(ctx, `
		create temp table taken_attempts as `+sql.Text("forget/taken_attempts")+`;
		create temp table other_versions as `+sql.Text("forget/other_versions")+`;
		delete from logged_attempts where attempt_id in (select attempt_id from taken_attempts);
		delete from corrected_attempts where attempt_id in (select attempt_id from taken_attempts);
		insert into logged_attempts by name `+sql.Text("forget/restored_attempts")+`;
		insert into corrected_attempts select first_id, next_id, credit, answered_at, position from other_versions where next_id is not null;

		delete from staged_logs where (student_id, item_id) not in (select student_id, item_id from taken_attempts);
		create temp table recounted as select distinct row_id from staged_logs
		where is_counted and position is null and row_id in (select attempt_id from logged_attempts except select attempt_id from corrected_attempts except select first_id from other_versions);
		delete from logged_attempts where attempt_id in (from recounted)`, params); err != nil {
		return err
	}
	if err := ingest.Remerge(ctx, j, `
		create temp table corrections as `+sql.Text("forget/repeated_corrections")+`;
		insert into corrected_attempts select attempt_id, row_id, credit, answered_at, position from corrections;
		update logged_attempts
		set credit = latest_credit, answered_at = latest_answered_at, position = latest_position
		from corrections where logged_attempts.attempt_id = corrections.attempt_id;
		delete from merged_logs where attempt_id in (select attempt_id from merged_logs where is_stored);
		insert into logged_attempts by name `+sql.Text("staging/added_attempts")+`;
		insert into corrected_attempts by name `+sql.Text("forget/corrected_attempts")+`;
		drop table corrections`); err != nil {
		return err
	}
	return j.DB.Exec(ctx, "drop table taken_attempts; drop table other_versions; drop table recounted")
}

// undoVersions gives each fact that $delivery had the last word on the latest version from elsewhere.
func undoVersions(table, key, stagedColumns string) func(context.Context, *job.Job, store.Params) error {
	statements := fmt.Sprintf(`
		create temp table taken as select answer_id from %[1]s where delivery_of(row_id) = $delivery;
		insert into corrected_%[1]s by name from %[1]s where answer_id in (from taken);
		delete from %[1]s where answer_id in (from taken);
		delete from corrected_%[1]s where delivery_of(row_id) = $delivery;
		insert into %[1]s by name
		from (from corrected_%[1]s union all by name select %[3]s from staged_%[1]s)
		where answer_id in (from taken)
		qualify row_number() over (partition by %[2]s order by row_id desc) = 1;
		delete from corrected_%[1]s where row_id in (select row_id from %[1]s);
		drop table taken`, table, key, stagedColumns)
	return func(ctx context.Context, j *job.Job, params store.Params) error {
		return j.DB.Exec(ctx, statements, params)
	}
}
