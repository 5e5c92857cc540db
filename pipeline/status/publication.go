package status

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"tracebook/internal/config"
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

// summaryFile holds a Publication in its folder. Starting DuckDB would take most of status's time.
const summaryFile = "summary.json"

// ReadPublication reads the summary in a publication's folder.
func ReadPublication(folder string) (*Publication, error) {
	if _, err := os.Stat(filepath.Join(folder, config.SnapshotFile)); err != nil {
		return nil, err
	}
	path := filepath.Join(folder, summaryFile)
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var publication Publication
	if err := json.Unmarshal(content, &publication); err != nil {
		return nil, fmt.Errorf("reading %s: %w", path, err)
	}
	return &publication, nil
}

// WriteSummary writes what ReadPublication reads, from the finished snapshot in the folder.
func WriteSummary(ctx context.Context, db *store.DB, folder string) (err error) {
	if err := db.Exec(ctx, "attach "+store.Literal(filepath.Join(folder, config.SnapshotFile))+" as summarised (read_only)"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Exec(context.WithoutCancel(ctx), "detach summarised")) }()
	publication, err := summarise(ctx, db)
	if err != nil {
		return err
	}
	content, err := json.Marshal(publication)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, summaryFile), content, 0o600)
}

func summarise(ctx context.Context, db *store.DB) (*Publication, error) {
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
