// Package attempts numbers the logged attempts, and streams them to the tracing model and the mastery filter.
package attempts

import (
	"context"
	"errors"

	"tracebook/internal/job"
	"tracebook/internal/store"
	"tracebook/models/tracing"
)

// LargeLog is the number of rows from which a night's work follows the students who changed. A smaller log is numbered
// anew, and its models trained afresh, in seconds.
var LargeLog = 1 << 20

// A large log is numbered anew once these shares of its rows have changed, or are at new items. That is also when its
// models are due for training.
const (
	mostChanged    = 0.05
	mostAtNewItems = 0.01
)

var constants = store.Params{
	"window_steps": tracing.WindowSteps, "warm_up_steps": tracing.WarmUpSteps, "recency_rate": tracing.RecencyRate,
	"common_item_attempts": 100, "common_items": 1 << 15, "ease_rows": easeRows,
	"validation_fold": ValidationFold, "unseen_fold": UnseenFold, "no_time": NoTime,
}

// changes is the row of features/numbering:changes.
type changes struct {
	LoggedRows, ChangedRows, NewItemRows int
	KeysHold                             bool
}

func (c changes) areFew() bool {
	rows := float64(c.LoggedRows)
	return c.KeysHold && c.LoggedRows >= LargeLog && float64(c.ChangedRows) <= mostChanged*rows &&
		float64(c.NewItemRows) <= mostAtNewItems*rows
}

// Build numbers the logged attempts.
func Build(ctx context.Context, j *job.Job) error {
	tables := store.Materialized{Name: "attempts", Sources: "features/attempt_sources", Settings: constants}
	return tables.Refresh(ctx, j.DB, func() error {
		wasBuilt, err := tables.WasBuilt(ctx, j.DB)
		if err := errors.Join(err, j.DB.BuildTemporary(ctx, "features/logged_students"),
			j.DB.BuildTemporary(ctx, "features/logged_tags")); err != nil {
			return err
		}
		var found changes
		if wasBuilt {
			if found, err = store.Row[changes](ctx, j.DB, "features/numbering:changes"); err != nil {
				return err
			}
		}
		if err := number(ctx, j, found); err != nil {
			return err
		}
		return j.DB.Drop(ctx, "logged_students", "logged_tags")
	})
}

// number makes the rows of the students who have changed. Once the tables are cleared, that is everyone.
func number(ctx context.Context, j *job.Job, found changes) error {
	type step struct {
		do   func(context.Context, string, ...store.Params) error
		name string
	}
	db := j.DB
	steps := []step{{db.Build, "features/students"}, {db.Run, "features/numbering:clear_changed"}}
	record := "features/numbering:record_changes"
	if !found.areFew() {
		steps, record = []step{{db.Run, "features/numbering:clear"}, steps[0]}, "features/numbering:record_new"
	}
	steps = append(steps,
		step{db.Build, "features/item_tags"}, step{db.Build, "features/items"}, step{db.Build, "features/concepts"},
		step{db.Extend, "features/attempts"}, step{db.Build, "features/exercises"}, step{db.Extend, "features/histories"},
		step{db.Build, "features/attempt_totals"}, step{db.Run, record})
	for i, s := range steps {
		if err := s.do(ctx, s.name, constants, store.Params{"run_id": j.RunID, "changed_rows": found.ChangedRows}); err != nil {
			return err
		}
		j.Progress.Advance("features", i+1, len(steps))
	}
	return nil
}

// Moved holds the last runs in which a large log moved far enough to be worth training on.
type Moved struct {
	Attempts int
	Evidence int // counting the marked answers too
}

// LastMoved is zero for a log that is not large.
func LastMoved(ctx context.Context, db *store.DB) (Moved, error) {
	return store.Row[Moved](ctx, db, "features/numbering:last_moved", store.Params{"large": LargeLog})
}
