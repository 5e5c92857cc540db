// Package job is what the pipeline hands to each stage of one run.
package job

import (
	"context"

	"tracebook/internal/config"
	"tracebook/internal/store"
)

// Job is one run over one project folder.
type Job struct {
	Root     string // the project folder
	Settings config.Settings
	DB       *store.DB
	RunID    int
	Progress Progress
}

// Warn records something odd about the run, for the report and the status to show.
func (j *Job) Warn(ctx context.Context, warning string) error {
	j.Progress.Note("warning: %s", warning)
	return j.DB.Run(ctx, "pipeline/ledger:warn", store.Params{"run_id": j.RunID, "warning": warning})
}

// Progress tells a person, or a cron log, how a stage is going.
type Progress interface {
	// Advance reports that done of total units of a task are finished. It is cheap to call often.
	Advance(task string, done, total int)
	// Note writes one line. It must carry no answer text.
	Note(format string, args ...any)
}
