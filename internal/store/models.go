package store

import (
	"bytes"
	"context"
	"encoding/json"
	"math"
	"slices"
)

// Task is what a model is for. One model of each task is in use.
type Task string

// The tasks.
const (
	Tracing Task = "tracing"
	Grading Task = "grading"
	Mastery Task = "mastery"
)

// Model is a trained model on its way into the store.
type Model struct {
	Task        Task
	Name        string
	Settings    any // kept as JSON
	Fingerprint string
	RunID       int // 0 if it was imported
	Content     []byte
}

// Metric is one figure of a model. A NaN value is stored as NULL, and Reason says why.
type Metric struct {
	Split, Name string
	Value       float64
	Reason      string
}

// modelPartBytes keeps a part within one of DuckDB's 256 KiB blocks.
const modelPartBytes = 250 << 10

func (m Model) params() (Params, error) {
	settings, err := json.Marshal(m.Settings)
	return Params{"task": m.Task, "name": m.Name, "settings": string(settings), "fingerprint": m.Fingerprint, "run_id": m.RunID}, err
}

// RepeatOf returns the id of the task's newest model if it had the same data and settings, and
// the decision about it still stands: a model is in use, and none was unpinned since. Otherwise it returns 0.
func (db *DB) RepeatOf(ctx context.Context, model Model) (int, error) {
	params, err := model.params()
	if err != nil {
		return 0, err
	}
	return SelectOne[int](ctx, db, `
		select model_id from models
		where model_id = (select max(model_id) from models where task = $task having bool_or(is_in_use))
			and data_fingerprint = $fingerprint and settings::text = $settings
			and (select arg_max(decision, decision_id) from model_decisions where task = $task) is distinct from 'unpinned'`, params)
}

// SaveModel stores a model and returns its id; Decide may then put it in use.
// Call it inside a transaction.
func (db *DB) SaveModel(ctx context.Context, model Model) (int, error) {
	params, err := model.params()
	if err != nil {
		return 0, err
	}
	id, err := SelectOne[int](ctx, db, `
		insert into models (task, name, settings, data_fingerprint, is_in_use, run_id, trained_at)
		values ($task, $name, $settings, $fingerprint, false, nullif($run_id, 0), now())
		returning model_id`, params)
	if err != nil {
		return 0, err
	}
	parts := slices.Collect(slices.Chunk(model.Content, modelPartBytes))
	numbers := make([]int32, len(parts))
	for i := range numbers {
		numbers[i] = int32(i + 1)
	}
	return id, db.AppendInOrder(ctx, "model_parts", slices.Repeat([]int32{int32(id)}, len(parts)), numbers, parts)
}

// IDInUse returns the id of the task's model, or 0 when there is none.
func (db *DB) IDInUse(ctx context.Context, task Task) (int, error) {
	return SelectOne[int](ctx, db, "select model_id from models where task = $task and is_in_use", Params{"task": task})
}

// ModelInUse returns the id and content of the task's model; the id is 0 when there is none.
func (db *DB) ModelInUse(ctx context.Context, task Task) (int, []byte, error) {
	id, err := db.IDInUse(ctx, task)
	if err != nil {
		return 0, nil, err
	}
	content, err := db.ModelContent(ctx, id)
	return id, content, err
}

// ModelContent returns a model's encoded form.
func (db *DB) ModelContent(ctx context.Context, id int) ([]byte, error) {
	parts, err := Select[[]byte](ctx, db, "select content from model_parts where model_id = $id order by part_number", Params{"id": id})
	return bytes.Join(parts, nil), err
}

// SaveMetrics records a model's figures, in place of any earlier ones of the same split and name.
// Call it inside a transaction.
func (db *DB) SaveMetrics(ctx context.Context, modelID int, metrics []Metric) error {
	var splits, names, reasons []string
	var values []float64
	var hasValue, hasReason []bool
	for _, m := range metrics {
		splits, names, values, reasons = append(splits, m.Split), append(names, m.Name), append(values, m.Value), append(reasons, m.Reason)
		hasValue, hasReason = append(hasValue, !math.IsNaN(m.Value)), append(hasReason, math.IsNaN(m.Value))
	}
	if err := db.Exec(ctx, "create or replace temp table new_metrics as from model_metrics limit 0"); err != nil {
		return err
	}
	if err := db.AppendInOrder(ctx, "new_metrics", slices.Repeat([]int32{int32(modelID)}, len(metrics)), splits, names,
		Nullable{values, hasValue}, Nullable{reasons, hasReason}); err != nil {
		return err
	}
	return db.Exec(ctx, `
		delete from model_metrics where (model_id, split, metric) in (select model_id, split, metric from new_metrics);
		insert into model_metrics from new_metrics`)
}
