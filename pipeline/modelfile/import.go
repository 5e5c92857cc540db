package modelfile

import (
	"context"
	"encoding/json"
	"errors"

	"tracebook/internal/registry"
	"tracebook/internal/store"
	"tracebook/pipeline/forget"
)

// ErrForgotten means that a model would bring back a student whom the project has forgotten.
var ErrForgotten = errors.New("it learned from a student whom this project has forgotten; forget them where it was trained, and export again")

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
	id, err := store.SelectOne[int](ctx, db, `
		select max(model_id) from models
		where task = $task and name = $name and data_fingerprint = $fingerprint and trained_at = $trained_at and not is_pruned`, params)
	if err != nil || id != 0 {
		return id, err
	}
	id, err = registry.Save(ctx, db, registry.Model{Task: m.Task, Name: m.Name, Settings: json.RawMessage(m.Settings), Fingerprint: m.Fingerprint, Content: m.Content})
	if err != nil {
		return 0, err
	}
	params["model"] = id
	if err := db.Exec(ctx, "update models set trained_at = $trained_at where model_id = $model", params); err != nil {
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
	params := store.Params{"model": id, "has_validation": t.HasValidation, "last_answered_at": nil}
	if t.LastAnsweredAt != nil {
		params["last_answered_at"] = *t.LastAnsweredAt
	}
	return db.Exec(ctx, "insert into tracing_models values ($model, 0, $has_validation, $last_answered_at)", params)
}

func saveStudents(ctx context.Context, db *store.DB, id int, students []Student) error {
	var hashes, lateHashes []int64
	var attempts, lateAttempts []int32
	for _, s := range students {
		hashes, attempts = append(hashes, s.Hash), append(attempts, s.Attempts)
		for _, number := range s.LateAttempts {
			lateHashes, lateAttempts = append(lateHashes, s.Hash), append(lateAttempts, number)
		}
	}
	if err := db.Exec(ctx, `
		create or replace temp table imported_students (student_hash bigint, attempts integer);
		create or replace temp table late_attempts (student_hash bigint, attempt_number integer)`); err != nil {
		return err
	}
	if err := errors.Join(db.AppendInOrder(ctx, "imported_students", hashes, attempts), db.AppendInOrder(ctx, "late_attempts", lateHashes, lateAttempts)); err != nil {
		return err
	}
	return db.Exec(ctx, `
		insert into learned_students
		select $model, student_hash, attempts, late_attempts
		from imported_students
		left join (select student_hash, list(attempt_number order by attempt_number) as late_attempts from late_attempts group by all) using (student_hash)`,
		store.Params{"model": id})
}
