package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"tracebook/internal/job"
	"tracebook/internal/store"
)

// ErrOutOfOrder means that a stage was asked to run alone before its inputs were made.
var ErrOutOfOrder = errors.New("cannot run this stage alone")

// startRun opens a run in the ledger. The caller holds the lock, so any other open run is dead.
func startRun(ctx context.Context, db *store.DB) (id int, err error) {
	err = db.Transaction(ctx, func() error {
		if err := db.Exec(ctx, "update runs set status = 'failed', error = 'killed before it ended' where status = 'running'"); err != nil {
			return err
		}
		id, err = store.SelectOne[int](ctx, db, "insert into runs (status, started_at) values ('running', now()) returning run_id")
		return err
	})
	return id, err
}

func recordStage(ctx context.Context, j *job.Job, stage string, start time.Time) error {
	return j.DB.Exec(ctx, "insert into run_stages values ($run_id, $stage, $start, $seconds)",
		store.Params{"run_id": j.RunID, "stage": stage, "start": start, "seconds": time.Since(start).Seconds()})
}

func finishRun(ctx context.Context, j *job.Job, outcome Outcome, failure error) error {
	params := store.Params{"run_id": j.RunID, "status": "done", "error": nil}
	if failure != nil {
		params["status"], params["error"] = "failed", failure.Error()
	} else if outcome.IsPublished {
		params["status"] = "published"
	}
	return j.DB.Exec(ctx, "update runs set status = $status, finished_at = now(), error = $error where run_id = $run_id", params)
}

// requireEarlierStages refuses a stage whose inputs are missing, or were made from different
// data or models. Training need not be recent: a model outlives the data that it learned from.
func requireEarlierStages(ctx context.Context, db *store.DB, only string) error {
	previous, previousRun := "", 0
	for _, stage := range Stages[:slices.Index(Stages, only)] {
		lastRun, err := store.SelectOne[int](ctx, db, "select max(run_id) from run_stages where stage = $stage", store.Params{"stage": stage})
		switch {
		case err != nil:
			return err
		case stage == "train" && lastRun < previousRun:
			continue
		case lastRun == 0:
			return fmt.Errorf("%w: %s needs %s, which has never run", ErrOutOfOrder, only, stage)
		case lastRun < previousRun:
			return fmt.Errorf("%w: %s needs %s, which has not run since the last %s", ErrOutOfOrder, only, stage, previous)
		}
		previous, previousRun = stage, lastRun
	}
	if previous != "" && previous != "ingest" {
		if isBuilt, err := store.SelectOne[bool](ctx, db, "select exists (from built_from)"); err != nil {
			return err
		} else if !isBuilt {
			return fmt.Errorf("%w: %s needs features, which has not run since the upgrade", ErrOutOfOrder, only)
		}
	}
	if only != "reports" {
		return nil
	}
	unscored, err := store.SelectOne[int](ctx, db, `
		select max(model_id) from model_decisions
		where decision <> 'rejected' and model_id is distinct from previous_model_id
			and decided_at > (select arg_max(started_at, run_id) from run_stages where stage = 'score')
			and run_id is distinct from (select max(run_id) from run_stages where stage = 'score')`)
	if unscored != 0 {
		return fmt.Errorf("%w: reports needs score, which has not run since model %d was put in use", ErrOutOfOrder, unscored)
	}
	return err
}
