package reports

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"os"
	"path/filepath"
	"time"

	"github.com/dustin/go-humanize"

	"tracebook/internal/config"
	"tracebook/internal/job"
	"tracebook/internal/store"
	"tracebook/sql"
)

// The report stays small whatever the data: each list and each text in it is cut short.
const (
	rowLimit  = 50
	textLimit = 400
)

//go:embed *.html
var templates embed.FS

// page is what report.html shows. Each field after the first three is one query of sql/reports.
type page struct {
	RunID         int
	PublishedAt   time.Time
	HasEvaluation bool
	Totals        []struct{ Students, Attempts, Concepts, Answers, AnswersToReview, UngradedAnswers, SetAside int64 }
	StageTimes    []struct {
		Stage   string
		Seconds float64
	}
	Warnings   []string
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
	Quality  []figure
	Concepts []struct {
		Name               string
		Students, Attempts int64
		Mastery            float64
	}
	Review []struct {
		AnswerID, QuestionID, StudentID, Text string
		Score                                 *float64
		MaxScore                              float64
		Reason                                string
	}
}

// writePages renders the attached snapshot.
func writePages(ctx context.Context, j *job.Job, folder string) (err error) {
	p := page{RunID: j.RunID, PublishedAt: time.Now()}
	if p.HasEvaluation, err = writeEvaluation(ctx, j, filepath.Join(folder, EvaluationFile)); err != nil {
		return err
	}
	if err := errors.Join(
		fill(ctx, j, &p.Totals, "totals"),
		fill(ctx, j, &p.StageTimes, "stage_times"),
		fill(ctx, j, &p.Warnings, "warnings"),
		fill(ctx, j, &p.FailedRuns, "failed_runs"),
		fill(ctx, j, &p.SetAside, "set_aside"),
		fill(ctx, j, &p.Quality, "model_quality"),
		fill(ctx, j, &p.Concepts, "concept_mastery"),
		fill(ctx, j, &p.Review, "answers_to_review"),
	); err != nil {
		return err
	}
	return render(j, filepath.Join(folder, config.ReportFile), p)
}

// render writes a page from the template of the same file name.
func render(j *job.Job, path string, content any) error {
	zone, err := time.LoadLocation(j.Settings.Timezone)
	if err != nil {
		return err
	}
	report, err := template.New(filepath.Base(path)).Funcs(template.FuncMap{
		"count":   humanize.Comma,
		"percent": percent,
		"decimal": func(digits int, x float64) string { return fmt.Sprintf("%.*f", digits, x) },
		"time":    func(t time.Time) string { return t.In(zone).Format("2 January 2006, 15:04 MST") },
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
