package score

import (
	"cmp"
	"context"
	"encoding/json"

	"tracebook/internal/job"
	"tracebook/internal/store"
)

// reviewGrades makes what surrounds the grades: flags, clusters, history and agreement with the raters.
func reviewGrades(ctx context.Context, j *job.Job) error {
	if err := updateFindings(ctx, j); err != nil {
		return err
	}
	settings, _ := json.Marshal(j.Settings.Grading) // its numbers are finite
	return j.DB.Transaction(ctx, func() error {
		return cmp.Or(
			j.DB.Run(ctx, "grading/history", store.Params{"run_id": j.RunID, "settings": string(settings)}),
			j.DB.Insert(ctx, "rater_agreement", "grading/rater_agreement"))
	})
}
