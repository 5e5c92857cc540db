package reports

import (
	"context"
	"errors"
	"fmt"
	"path"

	"tracebook/internal/job"
	"tracebook/internal/store"
	"tracebook/sql"
)

// check runs every query of sql/checks on the attached snapshot, and fails if one finds a row.
// The error goes to logs and the ledger, so it counts the rows and shows none.
func check(ctx context.Context, db *store.DB) (failures error) {
	for _, name := range sql.Names("checks") {
		query := sql.Text(name)
		offending, err := store.SelectOne[int](ctx, db, "select count(*) from ("+query+")")
		if err != nil {
			return fmt.Errorf("sql/%s.sql: %w", name, err)
		}
		if offending > 0 {
			failures = errors.Join(failures, fmt.Errorf("the data check %s failed on %d row(s), so nothing was published", path.Base(name), offending))
		}
	}
	return failures
}

// warn records what is odd about the night, though legal.
func warn(ctx context.Context, j *job.Job) error {
	var warnings []string
	if err := fill(ctx, j, &warnings, "odd_night"); err != nil {
		return err
	}
	for _, warning := range warnings {
		if err := recordWarning(ctx, j, warning); err != nil {
			return err
		}
	}
	return nil
}

func recordWarning(ctx context.Context, j *job.Job, warning string) error {
	j.Progress.Note("warning: %s", warning)
	return j.DB.Exec(ctx, "insert into run_warnings values ($run_id, $warning)", store.Params{"run_id": j.RunID, "warning": warning})
}
