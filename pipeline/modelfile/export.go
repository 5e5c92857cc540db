package modelfile

import (
	"context"
	"errors"
	"fmt"
	"time"

	"tracebook/internal/registry"
	"tracebook/internal/store"
	"tracebook/pipeline/forget"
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
		if ids, err = store.Rows[int](ctx, db, "registry/export:in_use"); err == nil && ids == nil {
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
	if m.Record, err = store.Row[Record](ctx, db, "registry/export:record", params); err != nil {
		return m, err
	}
	if m.Content, err = registry.Content(ctx, db, id); err != nil {
		return m, err
	}
	if m.Metrics, err = store.Rows[registry.Metric](ctx, db, "registry/export:metrics", params); err != nil {
		return m, err
	}
	if m.Tracing, err = store.Row[Tracing](ctx, db, "registry/export:tracing", params); err != nil {
		return m, err
	}
	isImported, err := store.Row[bool](ctx, db, "registry/export:is_imported", params)
	if err != nil {
		return m, err
	}
	students := "registry/export:imported_students"
	switch {
	case isImported:
	case m.Task == registry.Grading:
		students = "registry/export:writing_students"
	case m.Task == registry.Mastery:
		students = "registry/export:evidence_students"
	default:
		students = "registry/export:traced_students"
		if m.Tracing.LastAnsweredAt, err = store.Row[*time.Time](ctx, db, "registry/export:last_learned_time",
			params); err != nil {
			return m, err
		}
	}
	m.Students, err = store.Rows[Student](ctx, db, students, params)
	return m, err
}
