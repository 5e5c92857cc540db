package modelfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"tracebook/internal/job"
	"tracebook/internal/registry"
	"tracebook/internal/store"
	"tracebook/pipeline/forget"
)

// Export reads the model with this id or, for 0, the models in use. Only withAnswers does the grading model get its
// course, since that holds every answer.
func Export(ctx context.Context, j *job.Job, id int, withAnswers bool) (all []Model, err error) {
	db := j.DB
	if isUnfinished, err := forget.IsUnfinished(ctx, db); err != nil {
		return nil, err
	} else if isUnfinished {
		return nil, errors.New("a forget was cut short; finish it with 'tracebook run' first")
	}
	if id != 0 {
		if err := registry.Require(ctx, db, id); err != nil {
			return nil, err
		}
	}
	rows, err := store.Rows[storedModel](ctx, db, "registry/export:records", store.Params{"model": id})
	if err == nil && rows == nil {
		return nil, fmt.Errorf("%w: none is in use; train with 'tracebook run'", registry.ErrNoSuchModel)
	}
	if err == nil && withAnswers && !slices.ContainsFunc(rows, storedModel.isGrader) {
		return nil, fmt.Errorf("%w: --with-answers needs the grading model in use", registry.ErrNoSuchModel)
	}
	for _, row := range rows {
		model, err := row.read(ctx, db)
		if err == nil && row.Task == registry.Mastery {
			model.Course, err = masteryCourse(ctx, j)
		} else if err == nil && withAnswers && row.isGrader() {
			model.Course, err = gradingCourse(ctx, j)
		}
		if err != nil {
			return nil, fmt.Errorf("model %d: %w", row.ModelID, err)
		}
		all = append(all, model)
	}
	return all, err
}

type storedModel struct {
	Record
	Tracing
	ModelID             int
	IsImported, IsInUse bool
}

func (s storedModel) isGrader() bool { return s.Task == registry.Grading && s.IsInUse }

func (s storedModel) read(ctx context.Context, db *store.DB) (m Model, err error) {
	m.Record, m.Tracing = s.Record, s.Tracing
	params, students := store.Params{"model": s.ModelID}, "registry/export:traced_students"
	switch {
	case s.IsImported:
		students = "registry/export:imported_students"
	case s.Task == registry.Grading:
		students = "registry/export:writing_students"
	case s.Task == registry.Mastery:
		students = "registry/export:evidence_students"
	default:
		m.Tracing.LastAnsweredAt, err = store.Row[*time.Time](ctx, db, "registry/export:last_learned_time", params)
	}
	if err == nil {
		m.Content, err = registry.Content(ctx, db, s.ModelID)
	}
	err = cmp.Or(err, store.Fill(ctx, db, &m.Metrics, "registry/export:metrics", params),
		store.Fill(ctx, db, &m.Students, students, params))
	return m, err
}
