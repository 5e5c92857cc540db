package registry

import (
	"context"
	"errors"
	"fmt"

	"tracebook/internal/job"
	"tracebook/internal/store"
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
func Decide(ctx context.Context, db *store.DB, d Decision) error {
	return db.Run(ctx, "registry/models:decide", store.Params{
		"run_id": d.RunID, "id": d.ModelID, "verdict": d.Verdict, "reason": d.Reason,
		"attempts": d.Attempts, "log_loss": d.LogLoss, "previous_log_loss": d.PreviousLogLoss,
	})
}

// Predecessor is a task's newest model, where it has the settings of the one to be trained. Otherwise its ID is 0.
type Predecessor struct {
	ID, RunID   int // RunID is 0 if it was imported
	Fingerprint string
	IsInUse     bool
}

// PredecessorOf finds the model that training would follow.
func PredecessorOf(ctx context.Context, db *store.DB, model Model) (Predecessor, error) {
	return store.Row[Predecessor](ctx, db, "registry/models:newest", model.params())
}

// Install stores a run's model, and puts it in use if the decision says so and no other is pinned.
// Call it inside a transaction.
func Install(ctx context.Context, j *job.Job, model Model, d Decision) (Decision, error) {
	pinned, err := PinnedID(ctx, j.DB, model.Task)
	if err != nil {
		return d, err
	}
	if pinned != 0 {
		d.Verdict, d.Reason = Rejected, fmt.Sprintf("model %d is pinned", pinned)
	}
	d.RunID, model.RunID = j.RunID, j.RunID
	if d.ModelID, err = Save(ctx, j.DB, model); err != nil {
		return d, err
	}
	j.Progress.Note("%s model %d %s: %s", model.Task, d.ModelID, d.Verdict, d.Reason)
	return d, Decide(ctx, j.DB, d)
}

// PinnedID returns the id of the task's pinned model, which is the one in use, or 0.
func PinnedID(ctx context.Context, db *store.DB, task Task) (int, error) {
	return store.Row[int](ctx, db, "registry/models:pinned", store.Params{"task": task})
}

// Require fails unless the store has a model's content.
func Require(ctx context.Context, db *store.DB, id int) error {
	isPruned, err := store.Row[*bool](ctx, db, "registry/models:is_pruned", store.Params{"id": id})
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
func Pin(ctx context.Context, db *store.DB, id int) error {
	if err := Require(ctx, db, id); err != nil {
		return err
	}
	return onRequest(ctx, db, id, Pinned, "pinned on request")
}

// RollBack pins the task's earlier model, since the next training would otherwise replace it, and returns its id.
func RollBack(ctx context.Context, db *store.DB, task Task) (int, error) {
	id, err := store.Row[int](ctx, db, "registry/models:rollback_target", store.Params{"task": task})
	if err != nil {
		return 0, err
	}
	if id == 0 {
		return 0, fmt.Errorf("%w: the store has no earlier %s model that was once in use", ErrNoSuchModel, task)
	}
	return id, onRequest(ctx, db, id, Pinned, "rolled back on request")
}

// Unpin lets training replace the task's pinned model again, and returns its id, or 0 if there is none.
func Unpin(ctx context.Context, db *store.DB, task Task) (int, error) {
	id, err := PinnedID(ctx, db, task)
	if err != nil || id == 0 {
		return 0, err
	}
	return id, onRequest(ctx, db, id, Unpinned, "unpinned on request")
}

func onRequest(ctx context.Context, db *store.DB, id int, verdict Verdict, reason string) error {
	return db.Transaction(ctx, func() error {
		return Decide(ctx, db, Decision{ModelID: id, Verdict: verdict, Reason: reason})
	})
}

// Prune deletes the content of all but each task's newest few models. It spares the one in
// use, pinned or not, and the one that a rollback would return to.
func Prune(ctx context.Context, db *store.DB, keep int) error {
	return db.Transaction(ctx, func() error { return db.Run(ctx, "registry/models:prune", store.Params{"keep": keep}) })
}
