package modelfile

import (
	"context"
	"errors"
	"fmt"
	"time"

	"tracebook/internal/registry"
	"tracebook/internal/store"
	"tracebook/pipeline/forget"
	"tracebook/sql"
)

// Export reads the model with this id or, for 0, the models in use.
func Export(ctx context.Context, db *store.DB, id int) (all []Model, err error) {
	if isUnfinished, err := forget.IsUnfinished(ctx, db); err != nil {
		return nil, err
	} else if isUnfinished {
		return nil, errors.New("a forget was cut short; finish it with 'tracebook run' first")
	}
	ids := []int{id}
	if id == 0 {
		if ids, err = store.Select[int](ctx, db, "select model_id from models where is_in_use order by task = 'mastery', task desc"); err == nil && ids == nil {
			err = fmt.Errorf("%w: none is in use; train with 'tracebook run'", registry.ErrNoSuchModel)
		}
	} else {
		err = registry.Require(ctx, db, id)
	}
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		model, err := readModel(ctx, db, id)
		if err != nil {
			return nil, fmt.Errorf("model %d: %w", id, err)
		}
		all = append(all, model)
	}
	return all, nil
}

func readModel(ctx context.Context, db *store.DB, id int) (m Model, err error) {
	params := store.Params{"model": id}
	m.Record, err = store.SelectOne[Record](ctx, db,
		"select task, name, settings::text, data_fingerprint, trained_at from models where model_id = $model", params)
	if err != nil {
		return m, err
	}
	if m.Content, err = registry.Content(ctx, db, id); err != nil {
		return m, err
	}
	m.Metrics, err = store.Select[registry.Metric](ctx, db,
		"select split, metric, coalesce(value, 'nan'), reason from model_metrics where model_id = $model and split = 'fit' order by metric", params)
	if err != nil {
		return m, err
	}
	m.Tracing, err = store.SelectOne[Tracing](ctx, db,
		"select has_validation, last_answered_at from tracing_models where model_id = $model", params)
	if err != nil {
		return m, err
	}
	isImported, err := store.SelectOne[bool](ctx, db, "select run_id is null from models where model_id = $model", params)
	if err != nil {
		return m, err
	}
	students := "select student_hash, attempts, late_attempts from learned_students where model_id = $model order by student_hash"
	switch {
	case isImported:
	case m.Task == registry.Grading:
		students = sql.Text("models/writing_students")
	case m.Task == registry.Mastery:
		students = "select student_code, 0 from evidence_students order by student_code"
	default:
		students = sql.Text("models/traced_students")
		if m.Tracing.LastAnsweredAt, err = store.SelectOne[*time.Time](ctx, db, sql.Text("models/last_learned_time"), params); err != nil {
			return m, err
		}
	}
	m.Students, err = store.Select[Student](ctx, db, students, params)
	return m, err
}
