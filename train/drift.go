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
)

// arrivals are, by student, the rising numbers of the attempts that drift is next measured on.
type arrivals [][]int32

// readArrivals returns the arrivals of as many students as fit a slice, and those students.
func readArrivals(ctx context.Context, db *store.DB, sequences *attempts.Sequences, modelID int,
) (arrived arrivals, keys []int32, err error) {
	if err := db.BuildTemporary(ctx, "train/drift:arrivals", store.Params{"model": modelID}); err != nil {
		return nil, nil, err
	}
	if keys, err = store.Rows[int32](ctx, db, "train/drift:students"); err != nil {
		return nil, nil, err
	}
	arrived, keys = make(arrivals, len(sequences.Students)), sequences.Draw(keys, sequences.SliceSize)
	for _, key := range keys {
		arrived[key] = []int32{}
	}
	return arrived, keys, db.Batches(ctx, "train/drift:attempts", func(batch arrow.RecordBatch) error {
		numbers := store.Column[int32](batch, "attempt_number")
		for i, student := range store.Column[int32](batch, "student_key") {
			if arrived[student] != nil {
				arrived[student] = append(arrived[student], numbers[i])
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
	if err := j.DB.BuildTemporary(ctx, "train/drift:arrivals", store.Params{"model": id}); err != nil {
		return err
	}
	if first, err := store.Row[*int](ctx, j.DB, "train/drift:students"); err != nil || first == nil {
		return err
	}
	outcomes := new(metrics.Outcomes)
	if err := j.DB.Batches(ctx, "train/drift:outcomes", func(batch arrow.RecordBatch) error {
		answers := store.Column[int32](batch, "is_correct")
		for i, logit := range store.Column[float32](batch, "logit") {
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
	return j.DB.Run(ctx, "train/drift:record", params)
}
