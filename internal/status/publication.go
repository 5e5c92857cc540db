package status

import (
	"context"
	"errors"
	"time"

	"tracebook/internal/store"
	"tracebook/sql"
)

// Publication is what the current publication says of itself.
type Publication struct {
	RunID       int        `json:"run_id"`
	PublishedAt time.Time  `json:"published_at"`
	Models      []Model    `json:"models_in_use"`
	Warnings    []string   `json:"warnings"`
	SetAside    []SetAside `json:"set_aside"`
}

// Model is a model in use.
type Model struct {
	ID        int       `json:"model_id"`
	Task      string    `json:"task"`
	Name      string    `json:"name"`
	TrainedAt time.Time `json:"trained_at"`
}

// SetAside is an input file that was not loaded in full.
type SetAside struct {
	Path         string `json:"path"`
	Problem      string `json:"problem,omitzero"` // why none of it was loaded
	RowsRejected int    `json:"rows_rejected"`
}

// ReadPublication reads from a database whose tables are the published ones.
func ReadPublication(ctx context.Context, db *store.DB) (*Publication, error) {
	run, runErr := store.SelectOne[struct {
		ID         int
		FinishedAt time.Time
		Warnings   []string
	}](ctx, db, sql.Text("status/publishing_run"))
	models, modelsErr := store.Select[Model](ctx, db, sql.Text("status/models_in_use"))
	files, filesErr := store.Select[SetAside](ctx, db, sql.Text("status/files_set_aside"))
	// Empty lists are [] in JSON, not null.
	return &Publication{
		RunID: run.ID, PublishedAt: run.FinishedAt, Warnings: append([]string{}, run.Warnings...),
		Models: append([]Model{}, models...), SetAside: append([]SetAside{}, files...),
	}, errors.Join(runErr, modelsErr, filesErr)
}
