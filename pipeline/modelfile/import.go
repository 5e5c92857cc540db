package modelfile

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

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
	params["model"], params["has_validation"], params["until"] = id, m.Tracing.HasValidation, nil
	if m.Tracing.LastAnsweredAt != nil {
		params["until"] = *m.Tracing.LastAnsweredAt
	}
	type learnedStudent struct {
		ModelID      int
		StudentHash  int64
		Attempts     int32
		LateAttempts string `null:"zero"` // DuckDB casts it to a list
	}
	students := make([]learnedStudent, len(m.Students))
	for i, s := range m.Students {
		if students[i] = (learnedStudent{id, s.Hash, s.Attempts, ""}); len(s.LateAttempts) > 0 {
			students[i].LateAttempts = strings.ReplaceAll(fmt.Sprint(s.LateAttempts), " ", ",")
		}
	}
	return id, cmp.Or(db.Run(ctx, "registry/import:describe", params),
		store.AppendRows(ctx, db, "learned_students", students), saveAttempts(ctx, db, id, m.Students),
		registry.SaveMetrics(ctx, db, id, m.Metrics))
}

func saveAttempts(ctx context.Context, db *store.DB, id int, students []Student) error {
	var hashes []int64
	var codes []int32
	for _, s := range students {
		hashes, codes = append(hashes, slices.Repeat([]int64{s.Hash}, len(s.AttemptCodes))...), append(codes, s.AttemptCodes...)
	}
	return db.Append(ctx, "learned_attempts", store.Columns{
		"model_id": slices.Repeat([]int32{int32(id)}, len(codes)), "student_hash": hashes, "attempt_code": codes,
	})
}
