// Package attempts numbers the logged attempts, and streams them to the tracing model and the mastery filter.
package attempts

import (
	"context"

	"tracebook/internal/job"
	"tracebook/internal/store"
	"tracebook/models/tracing"
)

// attemptTables are in the order in which they depend on each other.
var attemptTables = []string{
	"features/students", "features/item_tags", "features/items", "features/concepts", "features/attempts",
	"features/exercises", "features/histories", "features/attempt_totals",
}

var constants = store.Params{
	"window_steps": tracing.WindowSteps, "warm_up_steps": tracing.WarmUpSteps, "recency_rate": tracing.RecencyRate,
	"common_item_attempts": 100, "common_items": 1 << 15, "ease_rows": easeRows,
	"validation_fold": ValidationFold, "unseen_fold": UnseenFold, "no_time": NoTime,
}

// Build numbers the logged attempts.
func Build(ctx context.Context, j *job.Job) error {
	tables := store.Materialized{Name: "attempts", Sources: "features/attempt_sources", Settings: constants}
	return tables.Refresh(ctx, j.DB, func() error {
		for i, table := range attemptTables {
			if err := j.DB.Build(ctx, table, constants); err != nil {
				return err
			}
			j.Progress.Advance("features", i+1, len(attemptTables))
		}
		return nil
	})
}
