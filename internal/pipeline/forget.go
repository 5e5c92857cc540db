package pipeline

import (
	"context"

	"tracebook/internal/forget"
	"tracebook/internal/job"
	"tracebook/internal/store"
)

// Forgetting is a removal of facts, which a run does in place of ingest.
type Forgetting struct {
	Check  func(context.Context, *store.DB) error // if set, may refuse before a run is recorded
	Remove func(context.Context, *job.Job) error
}

// withForgetting widens a run that has a forget to finish, its own or one that was cut short: it
// must replace the models that went, and publish.
func (o Options) withForgetting(ctx context.Context, db *store.DB, progress job.Progress) (Options, error) {
	if o.Forget != nil && o.Forget.Check != nil {
		if err := o.Forget.Check(ctx, db); err != nil {
			return o, err
		}
	}
	isUnfinished, err := forget.IsUnfinished(ctx, db)
	if isUnfinished {
		progress.Note("an earlier forget was cut short; this run finishes it, and so runs every stage")
	}
	if o.isForgetting = isUnfinished || o.Forget != nil; o.isForgetting {
		o.trainsOnlyMissing = o.Forget != nil || o.NoTrain || o.Only != ""
		o.NoTrain, o.Only = false, ""
	}
	return o, err
}

// part names what a run does short of the nightly job. A forget reads no new data, so it can't make up for a bad night.
func (o Options) part() string {
	if o.Forget != nil {
		return "forget"
	}
	return o.Only
}
