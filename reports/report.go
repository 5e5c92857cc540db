package reports

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"tracebook/internal/config"
	"tracebook/internal/demo"
	"tracebook/internal/job"
	"tracebook/internal/store"
	"tracebook/sql"
)

// What Go renders stays small whatever the data: each list and each text in it is cut short.
const (
	rowLimit  = 50
	textLimit = 400
)

// page is what report.html shows. The run's health is plain HTML, and the script draws the rest from Data.
type page struct {
	RunID         int
	PublishedAt   time.Time
	HasEvaluation bool
	IsDemo        bool
	Data          *pageData
	Health        []struct{ Status, Message string } // the worst first
	StageTimes    []struct {
		Stage   string
		Seconds float64
	}
	FailedRuns []struct {
		RunID     int
		StartedAt time.Time
		Error     string
	}
	SetAside []struct {
		Path   string
		Line   int
		Reason string
	}
	Quality []figure
}

// writePages renders the attached snapshot.
func writePages(ctx context.Context, j *job.Job, folder string) (err error) {
	_, err = os.Stat(filepath.Join(j.Root, demo.About))
	p := page{RunID: j.RunID, PublishedAt: time.Now(), IsDemo: err == nil}
	if p.HasEvaluation, err = writeEvaluation(ctx, j, filepath.Join(folder, EvaluationFile)); err != nil {
		return err
	}
	if p.Data, err = gatherPageData(ctx, j); err != nil {
		return err
	}
	if err := errors.Join(
		fill(ctx, j, &p.Health, "health"),
		fill(ctx, j, &p.StageTimes, "stage_times"),
		fill(ctx, j, &p.FailedRuns, "failed_runs"),
		fill(ctx, j, &p.SetAside, "set_aside"),
		fill(ctx, j, &p.Quality, "model_quality"),
	); err != nil {
		return err
	}
	return render(j, filepath.Join(folder, config.ReportFile), p)
}

func fill[T any](ctx context.Context, j *job.Job, rows *[]T, query string) (err error) {
	params := store.Params{"run_id": j.RunID, "row_limit": rowLimit, "text_limit": textLimit}
	if *rows, err = store.Select[T](ctx, j.DB, sql.Text("reports/"+query), params); err != nil {
		return fmt.Errorf("sql/reports/%s.sql: %w", query, err)
	}
	return nil
}
