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
		if err := db.Run(ctx, "pipeline/ledger:close_killed_runs"); err != nil {
			return err
		}
		id, err = store.Row[int](ctx, db, "pipeline/ledger:start_run")
		return err
	})
	return id, err
}

func recordStage(ctx context.Context, j *job.Job, stage string, start time.Time) error {
	return j.DB.Run(ctx, "pipeline/ledger:record_stage",
		store.Params{"run_id": j.RunID, "stage": stage, "start": start, "seconds": time.Since(start).Seconds()})
}

func finishRun(ctx context.Context, j *job.Job, outcome Outcome, failure error) error {
	params := store.Params{"run_id": j.RunID, "status": "done", "error": nil}
	if failure != nil {
		params["status"], params["error"] = "failed", failure.Error()
	} else if outcome.IsPublished {
		params["status"] = "published"
	}
	return j.DB.Run(ctx, "pipeline/ledger:finish_run", params)
}

// requireEarlierStages refuses a stage whose inputs are missing, or were made from different
// data or models. Training need not be recent: a model outlives the data that it learned from.
func requireEarlierStages(ctx context.Context, db *store.DB, only string) error {
	previous, previousRun := "", 0
	for _, stage := range Stages[:slices.Index(Stages, only)] {
		lastRun, err := store.Row[int](ctx, db, "pipeline/ledger:last_run_of_stage", store.Params{"stage": stage})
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
		if isBuilt, err := store.Row[bool](ctx, db, "pipeline/ledger:has_features"); err != nil {
			return err
		} else if !isBuilt {
			return fmt.Errorf("%w: %s needs features, which has not run since the upgrade", ErrOutOfOrder, only)
		}
	}
	if only != "reports" {
		return nil
	}
	unscored, err := store.Row[int](ctx, db, "pipeline/ledger:unscored_model")
	if unscored != 0 {
		return fmt.Errorf("%w: reports needs score, which has not run since model %d was put in use", ErrOutOfOrder,
			unscored)
	}
	return err
}
