// Package registry keeps the fitted models in the store, and says which of them are in use.
package registry

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"tracebook/internal/store"
)

// Task is what a model is for. One model of each task is in use.
type Task string

// The tasks.
const (
	Tracing Task = "tracing"
	Grading Task = "grading"
	Mastery Task = "mastery"
)

// Model is a fitted model on its way into the store.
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

// partBytes keeps a part of a model within one of DuckDB's 256 KiB blocks.
const partBytes = 250 << 10

func (m Model) params() store.Params {
	settings, _ := json.Marshal(m.Settings) // the table refuses settings that are no JSON
	return store.Params{
		"task": m.Task, "name": m.Name, "settings": string(settings), "fingerprint": m.Fingerprint, "run_id": m.RunID,
	}
}

// Save stores a model and returns its id; Decide may then put it in use. Call it inside a transaction.
func Save(ctx context.Context, db *store.DB, model Model) (int, error) {
	id, err := store.Row[int](ctx, db, "registry/models:add", model.params())
	if err != nil {
		return 0, err
	}
	return id, saveParts(ctx, db, "model_parts", id, model.Content)
}

func saveParts(ctx context.Context, db *store.DB, table string, id int, whole []byte) error {
	type part struct {
		ModelID, PartNumber int
		Content             []byte
	}
	var parts []part
	for content := range slices.Chunk(whole, partBytes) {
		parts = append(parts, part{id, len(parts) + 1, content})
	}
	return store.AppendRows(ctx, db, table, parts)
}

// SaveHead stores what was fitted on top of a model to the project's own labels, in place of any earlier head.
// A head has no id, and is never pinned or exported. Call it inside a transaction.
func SaveHead(ctx context.Context, db *store.DB, id int, content []byte) error {
	if err := db.Run(ctx, "registry/models:drop_head"); err != nil {
		return err
	}
	return saveParts(ctx, db, "model_heads", id, content)
}

// LoadHead decodes a model's head.
func LoadHead[T any](ctx context.Context, db *store.DB, id int, decode func([]byte) (T, error)) (head T, err error) {
	parts, err := store.Rows[[]byte](ctx, db, "registry/models:head", store.Params{"id": id})
	if err == nil {
		head, err = decode(bytes.Join(parts, nil))
	}
	if err != nil {
		err = fmt.Errorf("the head of model %d: %w", id, err)
	}
	return head, err
}

// InUse returns the id of the task's model, or 0 when there is none.
func InUse(ctx context.Context, db *store.DB, task Task) (int, error) {
	return store.Row[int](ctx, db, "registry/models:in_use", store.Params{"task": task})
}

// Load decodes the task's model in use. Where there is none, it returns the id 0 and T's zero value.
func Load[T any](ctx context.Context, db *store.DB, task Task, decode func([]byte) (T, error)) (id int, model T, err error) {
	if id, err = InUse(ctx, db, task); err != nil || id == 0 {
		return 0, model, err
	}
	content, err := Content(ctx, db, id)
	if err == nil {
		model, err = decode(content)
	}
	if err != nil {
		return 0, model, fmt.Errorf("model %d: %w", id, err)
	}
	return id, model, nil
}

// Content returns a model's encoded form.
func Content(ctx context.Context, db *store.DB, id int) ([]byte, error) {
	parts, err := store.Rows[[]byte](ctx, db, "registry/models:parts", store.Params{"id": id})
	return bytes.Join(parts, nil), err
}

// SaveMetrics records a model's figures, in place of any earlier ones of the same split and name.
// Call it inside a transaction.
func SaveMetrics(ctx context.Context, db *store.DB, id int, metrics []Metric) error {
	if err := db.Run(ctx, "registry/models:begin_metrics"); err != nil {
		return err
	}
	if err := store.AppendRows(ctx, db, "new_metrics", metrics); err != nil {
		return err
	}
	return db.Run(ctx, "registry/models:replace_metrics", store.Params{"id": id})
}
