package score

import (
	"context"
	"encoding/json"
	"fmt"
	"path"

	"tracebook/internal/job"
	"tracebook/internal/store"
	"tracebook/sql"
)

// reviewGrades makes what surrounds the grades: flags, clusters, history and agreement with the raters.
func reviewGrades(ctx context.Context, j *job.Job) error {
	settings, err := json.Marshal(j.Settings.Grading)
	if err != nil {
		return err
	}
	params := store.Params{"run_id": j.RunID, "settings": string(settings)}
	if err := updateFindings(ctx, j); err != nil {
		return err
	}
	return j.DB.Transaction(ctx, func() error {
		if err := j.DB.Exec(ctx, "delete from rater_agreement"); err != nil {
			return err
		}
		// The history compares the new grades with the standing ones, which they then replace.
		if err := j.DB.Exec(ctx, "create or replace temp view marted_grades as "+sql.Text("marts/grades")); err != nil {
			return err
		}
		if err := j.DB.BuildTemporary(ctx, "scores/new_grades", params); err != nil {
			return err
		}
		if err := insert(ctx, j.DB, "scores/grade_changes", params); err != nil {
			return err
		}
		if err := j.DB.Exec(ctx, "delete from standing_grades; insert into standing_grades by name from new_grades; drop table new_grades"); err != nil {
			return err
		}
		return insert(ctx, j.DB, "scores/rater_agreement", params)
	})
}

// insert adds a query's rows to the table that it is named for.
func insert(ctx context.Context, db *store.DB, query string, params store.Params) error {
	if err := db.Exec(ctx, "insert into "+path.Base(query)+" by name "+sql.Text(query), params); err != nil {
		return fmt.Errorf("sql/%s.sql: %w", query, err)
	}
	return nil
}
