// Package pipeline runs the stages in order, under the project's lock, and keeps their ledger.
package pipeline

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"tracebook/ingest"
	"tracebook/internal/config"
	"tracebook/internal/job"
	"tracebook/pipeline/forget"
	"tracebook/pipeline/status"
)

// Run carries out a plan on a project folder.
func Run(ctx context.Context, root string, settings config.Settings, plan Plan, progress job.Progress) (Outcome, error) {
	root, lock, err := lockProject(root)
	if err != nil {
		return Outcome{}, err
	}
	defer lock.Close()
	untidy := tidy(root) // first, since on a full disk the record needs the space
	entry, err := status.Begin(filepath.Join(root, config.StatusFile), plan.part)
	if err != nil {
		return Outcome{}, err
	}
	if untidy != nil {
		return Outcome{}, errors.Join(untidy, entry.End(0, false, untidy))
	}
	j := &job.Job{Root: root, Settings: settings, Progress: progress}
	outcome, err := runOnStore(ctx, j, plan)
	if errors.Is(err, ErrOutOfOrder) || errors.Is(err, forget.ErrNoDelivery) {
		return outcome, errors.Join(err, entry.Withdraw())
	}
	if errors.Is(err, context.Canceled) && j.RunID == 0 {
		err = context.Cause(ctx) // names the signal
	}
	return outcome, errors.Join(err, entry.End(j.RunID, outcome.IsPublished, err))
}

// runOnStore opens the working database, and gives the job it and a place in its ledger.
func runOnStore(ctx context.Context, j *job.Job, plan Plan) (Outcome, error) {
	db, err := openStore(ctx, j.Root, j.Settings)
	if err != nil {
		return Outcome{}, err
	}
	defer db.Close()
	if plan, err = plan.afterForgets(ctx, db, j.Progress); err != nil {
		return Outcome{}, err
	}
	if plan.check != nil {
		if err := plan.check(ctx, db); err != nil {
			return Outcome{}, err
		}
	}

	j.DB = db
	if j.RunID, err = startRun(ctx, db); err != nil {
		return Outcome{}, err
	}
	outcome, err := runStages(ctx, j, plan.stages)
	if err = errors.Join(err, finishRun(context.WithoutCancel(ctx), j, outcome, err)); err == nil {
		err = forget.Finish(ctx, j) // nothing may be written to db after this
	}
	return outcome, err
}

func runStages(ctx context.Context, j *job.Job, stages []stage) (outcome Outcome, err error) {
	if err := ingest.Upgrade(ctx, j); err != nil {
		return outcome, fmt.Errorf("reading data/logs again: %w", err)
	}
	for _, stage := range stages {
		start := time.Now()
		if err := stage.run(ctx, j, &outcome); err != nil {
			if ctx.Err() != nil {
				err = context.Cause(ctx) // names the signal
			}
			return outcome, fmt.Errorf("%s: %w", stage.name, err)
		}
		if err := recordStage(context.WithoutCancel(ctx), j, stage.name, start); err != nil {
			return outcome, err
		}
		j.Progress.Note("%s: done in %.1f s", stage.name, time.Since(start).Seconds())
	}
	return outcome, nil
}
