// Package html writes the pages of a publication. They work offline, and one script draws all their charts.
package html

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"tracebook/internal/config"
	"tracebook/internal/demo"
	"tracebook/internal/job"
	"tracebook/internal/store"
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

// Verdict is the worst status of the run's checks.
func (p page) Verdict() string { return p.Health[0].Status }

// Write renders the attached snapshot.
func Write(ctx context.Context, j *job.Job, folder string) (err error) {
	_, err = os.Stat(filepath.Join(j.Root, demo.About))
	p := page{RunID: j.RunID, PublishedAt: time.Now(), IsDemo: err == nil}
	r, err := newRenderer(j)
	if err != nil {
		return err
	}
	if p.HasEvaluation, err = writeEvaluation(ctx, j, r, filepath.Join(folder, EvaluationFile)); err != nil {
		return err
	}
	db, err := j.DB.Connect()
	if err != nil {
		return err
	}
	defer db.Close()
	g, err := newGatherer(ctx, j, db)
	if err != nil {
		return err
	}
	if p.Data, err = g.wholeReport(ctx); err != nil {
		return err
	}
	params := store.Params{"run_id": j.RunID, "row_limit": rowLimit, "text_limit": textLimit}
	if err := errors.Join(
		store.Fill(ctx, j.DB, &p.Health, "page/run:health", params),
		store.Fill(ctx, j.DB, &p.StageTimes, "page/run:stage_times", params),
		store.Fill(ctx, j.DB, &p.FailedRuns, "page/run:failed_runs", params),
		store.Fill(ctx, j.DB, &p.SetAside, "page/run:set_aside", params),
		store.Fill(ctx, j.DB, &p.Quality, "page/run:model_quality", params),
	); err != nil {
		return err
	}
	return errors.Join(r.render("report.html", filepath.Join(folder, config.ReportFile), p), g.writeClasses(ctx, r, &p, folder))
}
