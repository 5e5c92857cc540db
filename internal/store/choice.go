package store

import (
	"context"
	"errors"
	"fmt"
	"math"
)

// Verdict is what became of a model.
type Verdict string

// The verdicts.
const (
	Promoted Verdict = "promoted"
	Rejected Verdict = "rejected"
	Pinned   Verdict = "pinned"
	Unpinned Verdict = "unpinned"
)

// Decision is a row of model_decisions. A zero RunID means that a person made it, and zero
// Attempts that nothing was compared.
type Decision struct {
	RunID, ModelID           int
	Verdict                  Verdict
	Reason                   string
	Attempts                 int
	LogLoss, PreviousLogLoss float64
}

// ErrNoSuchModel means that a person asked for a model that the store cannot give.
var ErrNoSuchModel = errors.New("no such model")

// Decide records a decision and carries it out. Call it inside a transaction.
func (db *DB) Decide(ctx context.Context, d Decision) error {
	params := Params{
		"run_id": d.RunID, "id": d.ModelID, "verdict": d.Verdict, "reason": d.Reason,
		"attempts": d.Attempts, "log_loss": d.LogLoss, "previous_log_loss": d.PreviousLogLoss, "is_pinned": d.Verdict == Pinned,
	}
	if d.Attempts == 0 {
		params["log_loss"], params["previous_log_loss"] = math.NaN(), math.NaN()
	}
	err := db.Exec(ctx, `
		insert into model_decisions (run_id, task, model_id, previous_model_id, decision, reason, attempts, log_loss, previous_log_loss)
		select
			nullif($run_id, 0), task, model_id, (select max(model_id) from models as used where used.task = models.task and is_in_use),
			$verdict, $reason, nullif($attempts, 0), nullif($log_loss, 'nan'::double), nullif($previous_log_loss, 'nan'::double)
		from models where model_id = $id`, params)
	if err != nil || d.Verdict == Rejected {
		return err
	}
	return db.Exec(ctx, `
		update models set is_in_use = model_id = $id, is_pinned = model_id = $id and $is_pinned
		where task = (select task from models where model_id = $id)`, params)
}

// PinnedModel returns the id of the task's pinned model, which is the one in use, or 0.
func (db *DB) PinnedModel(ctx context.Context, task Task) (int, error) {
	return SelectOne[int](ctx, db, "select model_id from models where task = $task and is_pinned", Params{"task": task})
}

// RequireModel fails unless the store has a model's content.
func (db *DB) RequireModel(ctx context.Context, id int) error {
	isPruned, err := SelectOne[*bool](ctx, db, "select is_pruned from models where model_id = $id", Params{"id": id})
	switch {
	case err != nil:
		return err
	case isPruned == nil:
		return fmt.Errorf("%w: the store has no model %d", ErrNoSuchModel, id)
	case *isPruned:
		return fmt.Errorf("%w: model %d was pruned; the setting keep.models says how many stay", ErrNoSuchModel, id)
	}
	return nil
}

// Pin puts a model in use, and keeps it there whatever is trained later.
func (db *DB) Pin(ctx context.Context, id int) error {
	if err := db.RequireModel(ctx, id); err != nil {
		return err
	}
	return db.Transaction(ctx, func() error {
		return db.Decide(ctx, Decision{ModelID: id, Verdict: Pinned, Reason: "pinned on request"})
	})
}

// RollBack pins the task's earlier model, since the next training would otherwise replace it, and returns its id.
func (db *DB) RollBack(ctx context.Context, task Task) (int, error) {
	id, err := SelectOne[int](ctx, db, "select model_id from rollback_targets where task = $task", Params{"task": task})
	if err != nil {
		return 0, err
	}
	if id == 0 {
		return 0, fmt.Errorf("%w: the store has no earlier %s model that was once in use", ErrNoSuchModel, task)
	}
	return id, db.Transaction(ctx, func() error {
		return db.Decide(ctx, Decision{ModelID: id, Verdict: Pinned, Reason: "rolled back on request"})
	})
}

// Unpin lets training replace the task's pinned model again, and returns its id, or 0 if there is none.
func (db *DB) Unpin(ctx context.Context, task Task) (int, error) {
	id, err := db.PinnedModel(ctx, task)
	if err != nil || id == 0 {
		return 0, err
	}
	return id, db.Transaction(ctx, func() error {
		return db.Decide(ctx, Decision{ModelID: id, Verdict: Unpinned, Reason: "unpinned on request"})
	})
}

// PruneModels deletes the content of all but each task's newest few models. It spares the one in
// use, pinned or not, and the one that a rollback would return to. The records stay, as grades cite them.
func (db *DB) PruneModels(ctx context.Context, keep int) error {
	return db.Transaction(ctx, func() error {
		return db.Exec(ctx, `
			update models set is_pruned = true
			where not is_pruned and not is_in_use
				and model_id not in (select model_id from rollback_targets)
				and model_id in (select model_id from models qualify row_number() over (partition by task order by model_id desc) > $keep);
			delete from model_parts where model_id in (select model_id from models where is_pruned);
			delete from learned_students where model_id in (select model_id from models where is_pruned);
			delete from tracing_models where model_id in (select model_id from models where is_pruned)`, Params{"keep": keep})
	})
}
