// Package pipeline runs the stages in order, under the project's lock, and keeps their ledger.
package pipeline

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"tracebook/features"
	"tracebook/ingest"
	"tracebook/internal/config"
	"tracebook/internal/forget"
	"tracebook/internal/job"
	"tracebook/internal/status"
	"tracebook/reports"
	"tracebook/score"
	"tracebook/train"
)

// Stages names the stages, in order.
var Stages = []string{"ingest", "features", "train", "score", "reports"}

// ErrLocked means that another run is at work on the project.
var ErrLocked = errors.New("another run holds the lock on this project; try again when it ends")

// Options choose the stages of a run.
type Options struct {
	NoTrain bool
	Regrade bool   // grade every answer anew
	Only    string // one of Stages, or empty
	// Evaluate, if set, is one more stage, after features. Training then makes only the models
	// that the project lacks, and scoring keeps the publication true to the data just read.
	Evaluate func(context.Context, *job.Job) error
	Forget   *Forgetting

	isForgetting, trainsOnlyMissing bool
}

// Outcome is what a run that did not fail has to tell.
type Outcome struct {
	ingest.Summary
	IsPublished   bool
	FailedQueries int // files of the project's own SQL
}

// Run runs the nightly job on a project folder.
func Run(ctx context.Context, root string, settings config.Settings, options Options, progress job.Progress) (Outcome, error) {
	root, err := filepath.Abs(root) // DuckDB gives meaning to a leading ~ or "name:"
	if err != nil {
		return Outcome{}, err
	}
	if err := os.MkdirAll(filepath.Join(root, config.PrivateDir), 0o700); err != nil {
		return Outcome{}, err
	}
	lock, err := takeLock(root)
	if err != nil {
		return Outcome{}, err
	}
	defer lock.Close()
	untidy := tidy(root) // first, since on a full disk the record needs the space
	entry, err := status.Begin(filepath.Join(root, config.StatusFile), options.part())
	if err != nil {
		return Outcome{}, err
	}
	if untidy != nil {
		return Outcome{}, errors.Join(untidy, entry.End(0, false, untidy))
	}
	j := &job.Job{Root: root, Settings: settings, Progress: progress}
	outcome, err := runOnStore(ctx, j, options)
	if errors.Is(err, ErrOutOfOrder) || errors.Is(err, forget.ErrNoDelivery) {
		return outcome, errors.Join(err, entry.Withdraw())
	}
	if errors.Is(err, context.Canceled) && j.RunID == 0 {
		err = context.Cause(ctx) // names the signal
	}
	return outcome, errors.Join(err, entry.End(j.RunID, outcome.IsPublished, err))
}

// runOnStore opens the working database, and gives the job it and a place in its ledger.
func runOnStore(ctx context.Context, j *job.Job, options Options) (Outcome, error) {
	path := filepath.Join(j.Root, config.StoreFile)
	if err := createStore(ctx, path); err != nil {
		return Outcome{}, err
	}
	db, err := openMigrated(ctx, path, j.Settings)
	if err != nil {
		return Outcome{}, err
	}
	defer db.Close()
	if options, err = options.withForgetting(ctx, db, j.Progress); err != nil {
		return Outcome{}, err
	}
	if options.Only != "" {
		if err := requireEarlierStages(ctx, db, options.Only); err != nil {
			return Outcome{}, err
		}
	}

	j.DB = db
	if j.RunID, err = startRun(ctx, db); err != nil {
		return Outcome{}, err
	}
	outcome, err := runStages(ctx, j, options)
	if err = errors.Join(err, finishRun(context.WithoutCancel(ctx), j, outcome, err)); err == nil && options.isForgetting {
		err = forget.Finish(ctx, j) // nothing may be written to db after this
	}
	return outcome, err
}

func (o Options) stages() []string {
	if o.Forget != nil {
		return append([]string{"forget"}, Stages[1:]...)
	}
	if o.Evaluate != nil {
		return slices.Insert(slices.Clone(Stages), slices.Index(Stages, "train"), "evaluate")
	}
	return slices.DeleteFunc(slices.Clone(Stages), func(stage string) bool {
		return (o.Only != "" && stage != o.Only) || (o.NoTrain && stage == "train")
	})
}

func runStages(ctx context.Context, j *job.Job, options Options) (outcome Outcome, err error) {
	for _, stage := range options.stages() {
		start := time.Now()
		switch stage {
		case "ingest":
			outcome.Summary, err = ingest.Run(ctx, j)
		case "forget":
			err = options.Forget.Remove(ctx, j)
		case "features":
			err = features.Run(ctx, j)
		case "evaluate":
			err = options.Evaluate(ctx, j)
		case "train":
			if options.Evaluate != nil || options.trainsOnlyMissing {
				err = train.RunFirst(ctx, j)
			} else {
				err = train.Run(ctx, j)
			}
		case "score":
			if options.Regrade {
				err = score.DiscardGrades(ctx, j)
			}
			if err == nil {
				err = score.Run(ctx, j)
			}
			if err == nil {
				err = train.AfterScoring(ctx, j)
			}
		case "reports":
			outcome.FailedQueries, err = reports.Run(ctx, j)
			outcome.IsPublished = err == nil
		}
		if err != nil {
			if ctx.Err() != nil {
				err = context.Cause(ctx) // names the signal
			}
			return outcome, fmt.Errorf("%s: %w", stage, err)
		}
		if err := recordStage(context.WithoutCancel(ctx), j, stage, start); err != nil {
			return outcome, err
		}
		j.Progress.Note("%s: done in %.1f s", stage, time.Since(start).Seconds())
	}
	return outcome, nil
}
