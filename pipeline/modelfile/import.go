package modelfile

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"tracebook/internal/registry"
	"tracebook/internal/store"
	"tracebook/pipeline/forget"
)

// ErrForgotten means that a model would bring back a student whom the project has forgotten.
var ErrForgotten = errors.New("it learned from a student whom this project has forgotten; forget them where it was " +
	"trained, and export again")

// Import stores the models that the store lacks, pins them all for a reason, and returns their ids.
func Import(ctx context.Context, db *store.DB, all []Model, reason string) (ids []int, err error) {
	err = db.Transaction(ctx, func() error {
		for _, model := range all {
			id, err := findOrSave(ctx, db, model)
			if err != nil {
				return err
			}
			pinned, err := registry.PinnedID(ctx, db, model.Task)
			if err == nil && pinned != id {
				err = registry.Decide(ctx, db, registry.Decision{ModelID: id, Verdict: registry.Pinned, Reason: reason})
			}
			if ids = append(ids, id); err != nil {
				return err
			}
		}
		isForgotten, err := forget.IsInAModel(ctx, db)
		if isForgotten {
			return ErrForgotten
		}
		return err
	})
	return ids, err
}

func findOrSave(ctx context.Context, db *store.DB, m Model) (int, error) {
	params := store.Params{"task": m.Task, "name": m.Name, "fingerprint": m.Fingerprint, "trained_at": m.TrainedAt}
	id, err := store.Row[int](ctx, db, "registry/import:find", params)
	if err != nil || id != 0 {
		return id, err
	}
	id, err = registry.Save(ctx, db, registry.Model{
		Task: m.Task, Name: m.Name, Settings: json.RawMessage(m.Settings), Fingerprint: m.Fingerprint, Content: m.Content,
	})
	if err != nil {
		return 0, err
	}
	params["model"] = id
	if err := db.Run(ctx, "registry/import:set_time", params); err != nil {
		return 0, err
	}
	if m.Task == registry.Tracing {
		if err := saveTracing(ctx, db, id, m.Tracing); err != nil {
			return 0, err
		}
	}
	if err := saveStudents(ctx, db, id, m.Students); err != nil {
		return 0, err
	}
	return id, registry.SaveMetrics(ctx, db, id, m.Metrics)
}

func saveTracing(ctx context.Context, db *store.DB, id int, t Tracing) error {
	params := store.Params{"id": id, "last_attempt_id": 0, "has_validation": t.HasValidation, "until": nil}
	if t.LastAnsweredAt != nil {
		params["until"] = *t.LastAnsweredAt
	}
	return db.Run(ctx, "registry/models:add_split", params)
}

func saveStudents(ctx context.Context, db *store.DB, id int, students []Student) error {
	type row struct {
		StudentHash           int64
		Attempts, LateAttempt int32 // 0 if this row names none
	}
	var rows []row
	var hashes []int64
	var codes []int32
	for _, s := range students {
		hashes, codes = append(hashes, slices.Repeat([]int64{s.Hash}, len(s.AttemptCodes))...), append(codes, s.AttemptCodes...)
		for _, late := range append([]int32{0}, s.LateAttempts...) {
			rows = append(rows, row{s.Hash, s.Attempts, late})
		}
	}
	attempts := store.Columns{"model_id": slices.Repeat([]int32{int32(id)}, len(codes)), "student_hash": hashes, "attempt_code": codes}
	if err := cmp.Or(db.Append(ctx, "learned_attempts", attempts), db.Run(ctx, "registry/import:begin_students")); err != nil {
		return err
	}
	if err := store.AppendRows(ctx, db, "imported_students", rows); err != nil {
		return err
	}
	return db.Run(ctx, "registry/import:add_students", store.Params{"model": id})
}
