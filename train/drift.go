package train

import (
	"context"
	"math"

	"github.com/apache/arrow-go/v18/arrow"

	"tracebook/features/attempts"
	"tracebook/internal/job"
	"tracebook/internal/numeric/metrics"
	"tracebook/internal/registry"
	"tracebook/internal/store"
	"tracebook/sql"
)

// arrivals are, by student, the rising numbers of the attempts that drift is next measured on.
type arrivals [][]int32

// readArrivals returns the arrivals of as many students as fit a slice, and those students.
func readArrivals(ctx context.Context, db *store.DB, sequences *attempts.Sequences, modelID int) (arrived arrivals, keys []int32, err error) {
	if err := db.BuildTemporary(ctx, "scores/arrivals", store.Params{"model": modelID}); err != nil {
		return nil, nil, err
	}
	if keys, err = store.Select[int32](ctx, db, "select distinct student_key from arrivals order by all"); err != nil {
		return nil, nil, err
	}
	arrived, keys = make(arrivals, len(sequences.Students)), sequences.Draw(keys, sequences.SliceSize)
	for _, key := range keys {
		arrived[key] = []int32{}
	}
	return arrived, keys, db.Stream(ctx, "select student_key, attempt_number from arrivals order by all", func(batch arrow.RecordBatch) error {
		attempts := store.Numbers[int32](batch, 1)
		for i, student := range store.Numbers[int32](batch, 0) {
			if arrived[student] != nil {
				arrived[student] = append(arrived[student], attempts[i])
			}
		}
		return nil
	})
}

// measureScoredDrift takes the drift of a night without training from the predictions just made.
func measureScoredDrift(ctx context.Context, j *job.Job) error {
	id, err := registry.InUse(ctx, j.DB, registry.Tracing)
	if err != nil || id == 0 {
		return err
	}
	if err := j.DB.BuildTemporary(ctx, "scores/arrivals", store.Params{"model": id}); err != nil {
		return err
	}
	if count, err := store.SelectOne[int](ctx, j.DB, "select count(*) from arrivals"); err != nil || count == 0 {
		return err
	}
	outcomes := new(metrics.Outcomes)
	if err := j.DB.Stream(ctx, sql.Text("scores/arrival_outcomes"), func(batch arrow.RecordBatch) error {
		answers := store.Numbers[int32](batch, 1)
		for i, logit := range store.Numbers[float32](batch, 0) {
			outcomes.Add(logit, answers[i] == 1, 1)
		}
		return nil
	}); err != nil {
		return err
	}
	return saveDrift(ctx, j, id, outcomes)
}

func saveDrift(ctx context.Context, j *job.Job, modelID int, outcomes *metrics.Outcomes) error {
	if outcomes.Count() == 0 {
		return nil
	}
	params := store.Params{"run_id": j.RunID, "model": modelID}
	for _, figure := range outcomes.Figures() {
		if params[figure.Name] = figure.Value; math.IsNaN(figure.Value) {
			params[figure.Name] = nil
		}
	}
	return j.DB.Exec(ctx, `
		insert into model_drift
		select $run_id, $model, last_attempt_id, $attempts, $log_loss, $auc, $accuracy, $calibration_error from attempt_totals`, params)
}
