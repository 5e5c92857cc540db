// Package reports publishes the marts: as a DuckDB file, as Parquet and as an HTML report.
package reports

import (
	"cmp"
	"context"
	"errors"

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
	return publish.Publish(ctx, j, func(draft string) error { return cmp.Or(write(ctx, j, draft), marts.Detach(ctx, j.DB)) })
}

func write(ctx context.Context, j *job.Job, draft string) error {
	if err := marts.Attach(ctx, j.DB, draft); err != nil {
		return err
	}
	if err := marts.Write(ctx, j, draft); err != nil {
		return err
	}
	if err := marts.Check(ctx, j.DB); err != nil {
		return err
	}
	if err := remember(ctx, j.DB); err != nil {
		return err
	}
	queries, failedQueries, err := ownsql.WriteTables(ctx, j, draft)
	if err == nil && queries > 0 {
		err = marts.Renew(ctx, j, draft, failedQueries > 0)
	}
	if err != nil {
		return err
	}
	return errors.Join(html.Write(ctx, j, draft), publish.WriteSummary(ctx, j.DB, draft), writeCourse(ctx, j, draft))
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
