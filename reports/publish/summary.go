package publish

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
)

// Summary is what the current publication says of itself.
type Summary struct {
	RunID       int        `json:"run_id"`
	PublishedAt time.Time  `json:"published_at"`
	Models      []Model    `json:"models_in_use"`
	Problems    []string   `json:"problems"` // those of run_health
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

// summaryFile holds a Summary in its folder. Starting DuckDB would take most of status's time.
const summaryFile = "summary.json"

// ReadSummary reads the summary in a publication's folder.
func ReadSummary(folder string) (*Summary, error) {
	if _, err := os.Stat(filepath.Join(folder, config.SnapshotFile)); err != nil {
		return nil, err
	}
	path := filepath.Join(folder, summaryFile)
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var publication Summary
	if err := json.Unmarshal(content, &publication); err != nil {
		return nil, fmt.Errorf("reading %s: %w", path, err)
	}
	return &publication, nil
}

// WriteSummary writes what ReadSummary reads, from the finished snapshot.
func WriteSummary(ctx context.Context, db *store.DB, folder string) error {
	s, runErr := store.Row[Summary](ctx, db, "reports/summary:run")
	models, modelsErr := store.Rows[Model](ctx, db, "reports/summary:models")
	files, filesErr := store.Rows[SetAside](ctx, db, "reports/summary:set_aside")
	// Empty lists are [] in JSON, not null.
	s.Warnings, s.Models, s.SetAside = append([]string{}, s.Warnings...), append([]Model{}, models...),
		append([]SetAside{}, files...)
	s.Problems = append([]string{}, s.Problems...)
	content, err := json.Marshal(s)
	if err := errors.Join(runErr, modelsErr, filesErr, err); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, summaryFile), content, 0o600)
}
