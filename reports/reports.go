// Package reports publishes the marts: as a DuckDB file, as Parquet and as an HTML report.
package reports

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"tracebook/internal/job"
	"tracebook/internal/store"
	"tracebook/reports/html"
	"tracebook/reports/marts"
	"tracebook/reports/ownsql"
	"tracebook/reports/publish"
)

// Run writes a publication and makes it the current one.
func Run(ctx context.Context, j *job.Job) error {
	if err := warn(ctx, j); err != nil {
		return err
	}
	return publish.Publish(ctx, j, func(folder string) error {
		wasUpdate, err := write(ctx, j, folder, true)
		if err == nil || !wasUpdate || ctx.Err() != nil {
			return err
		}
		j.Progress.Note("writing every table anew, since the previous publication could not be updated: %v", err)
		if err := publish.Empty(folder); err != nil {
			return err
		}
		_, err = write(ctx, j, folder, false)
		return err
	})
}

func write(ctx context.Context, j *job.Job, folder string, mayUpdate bool) (isUpdate bool, err error) {
	files, err := ownsql.Read(ctx, j.Root)
	if err != nil {
		return false, err
	}
	ownSQL := ""
	for _, file := range files {
		ownSQL += file.Path + "\n" + file.Text
	}
	draft, err := marts.NewDraft(ctx, j, folder, strings.ToValidUTF8(ownSQL, ""), mayUpdate)
	if err != nil {
		return false, err
	}
	if err := cmp.Or(fill(ctx, j, draft), marts.Detach(ctx, j.DB)); err != nil {
		return draft.IsUpdate(), err
	}
	return draft.IsUpdate(), draft.Finish(ctx)
}

func fill(ctx context.Context, j *job.Job, draft *marts.Draft) error {
	for _, step := range []func(context.Context) error{draft.Attach, draft.Write, draft.Check} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	if err := remember(ctx, j.DB); err != nil {
		return err
	}
	folder := draft.Folder
	queries, failedQueries, err := ownsql.WriteTables(ctx, j, folder)
	if err == nil && queries > 0 {
		err = draft.Renew(ctx, failedQueries > 0)
	}
	if err != nil {
		return err
	}
	return j.SideBySide(ctx, j.Settings.Threads > 1 && draft.IsOneSlice(), func(ctx context.Context, j *job.Job) error {
		return errors.Join(html.Write(ctx, j, folder), publish.WriteSummary(ctx, j.DB, folder), writeCourse(ctx, j, folder))
	}, func(ctx context.Context, j *job.Job) error { return marts.Checkpoint(ctx, j.DB) })
}

// remember keeps what later publications must agree with, or be measured against.
func remember(ctx context.Context, db *store.DB) error {
	hasForecasts, err := store.Row[bool](ctx, db, "reports/remember:has_forecasts")
	if hasForecasts {
		err = db.Transaction(ctx, func() error { return db.Run(ctx, "reports/remember:forecasts") })
	}
	return cmp.Or(err, db.Run(ctx, "reports/remember:subgroup_secret"))
}

// warn records what is odd about the night, though legal.
func warn(ctx context.Context, j *job.Job) error {
	warnings, err := store.Rows[string](ctx, j.DB, "reports/odd_night", store.Params{"run_id": j.RunID})
	misfits, ofMisfits := store.Rows[string](ctx, j.DB, "reports/odd_assessments")
	err = errors.Join(err, ofMisfits)
	for _, warning := range append(warnings, misfits...) {
		err = errors.Join(err, j.Warn(ctx, warning))
	}
	return err
}
