package reports

import (
	"bytes"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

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

//go:embed *.html page
var templates embed.FS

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

// bundle joins the embedded files that match a pattern, in lexical order.
func bundle(pattern string) string {
	var text strings.Builder
	names, _ := fs.Glob(templates, pattern) // neither call fails on embedded files
	for _, name := range names {
		content, _ := templates.ReadFile(name)
		text.Write(content)
	}
	return text.String()
}

// script is the only one that the pages' Content-Security-Policy lets run.
func script() template.JS {
	return template.JS("\"use strict\";\n" + bundle("page/*.js") + "start();\n")
}

func scriptHash() string {
	sum := sha256.Sum256([]byte(script()))
	return base64.StdEncoding.EncodeToString(sum[:])
}

// render writes a page from the template of the same file name.
func render(j *job.Job, path string, content any) error {
	zone, err := time.LoadLocation(j.Settings.Timezone)
	if err != nil {
		return err
	}
	report, err := template.New(filepath.Base(path)).Funcs(template.FuncMap{
		"script":     script,
		"scriptHash": scriptHash,
		"style":      func() template.CSS { return template.CSS(bundle("page/*.css")) },
		"count":      humanize.Comma,
		"percent":    percent,
		"decimal":    func(digits int, x float64) string { return fmt.Sprintf("%.*f", digits, x) },
		"time":       func(t time.Time) string { return t.In(zone).Format("2 January 2006, 15:04 MST") },
	}).ParseFS(templates, "*.html")
	if err != nil {
		return err
	}
	var html bytes.Buffer
	if err := report.Execute(&html, content); err != nil {
		return err
	}
	return os.WriteFile(path, html.Bytes(), 0o600)
}

func fill[T any](ctx context.Context, j *job.Job, rows *[]T, query string) (err error) {
	params := store.Params{"run_id": j.RunID, "row_limit": rowLimit, "text_limit": textLimit}
	if *rows, err = store.Select[T](ctx, j.DB, sql.Text("reports/"+query), params); err != nil {
		return fmt.Errorf("sql/reports/%s.sql: %w", query, err)
	}
	return nil
}

func percent(share float64) string {
	return fmt.Sprintf("%.0f%%", 100*share)
}
