package reports

import (
	"context"
	"errors"
	"fmt"
	"html/template"
	"slices"
	"strconv"
	"time"

	"tracebook/internal/job"
	"tracebook/internal/plot"
)

// EvaluationFile is the page of plots in a publication, once something has been evaluated.
const EvaluationFile = "evaluation.html"

// evaluationPage is what evaluation.html shows. Each list is one query of sql/reports.
type evaluationPage struct {
	Grading    gradingSection
	Evaluation []struct {
		At                 time.Time
		Folds, Rounds      int
		Students, Attempts int64
		IsStale            bool
	}
	Comparison []struct {
		Model, AUC, Gain                            string
		Seconds, Epochs                             float64
		Accuracy, R2, LogLoss, Calibration, Reasons string
	}
	Estimates []struct {
		Model, Metric    string
		Value, Low, High float64
	}
	Mastery []struct {
		StudentID, Model string
		Attempt          int
		ConceptID, Name  string
		IsCorrect        bool
		Mastery          float64
	}
	Relevance []struct {
		Model, ConceptID, Name, RelatedID string
		Relevance                         float64
	}
}

// writeEvaluation renders the attached snapshot's evaluation, if it has one.
func writeEvaluation(ctx context.Context, j *job.Job, path string) (exists bool, err error) {
	var p evaluationPage
	err = errors.Join(fill(ctx, j, &p.Evaluation, "evaluation"), fill(ctx, j, &p.Grading.Summary, "grading_summary"))
	if err != nil || (p.Evaluation == nil && p.Grading.Summary == nil) {
		return false, err
	}
	if err := errors.Join(
		fill(ctx, j, &p.Grading.Curves, "grading_curves"),
		fill(ctx, j, &p.Grading.Sizes, "grading_sizes"),
		fill(ctx, j, &p.Comparison, "tracing_comparison"),
		fill(ctx, j, &p.Estimates, "tracing_estimates"),
		fill(ctx, j, &p.Mastery, "student_mastery"),
		fill(ctx, j, &p.Relevance, "plotted_relevance"),
	); err != nil {
		return false, err
	}
	return true, render(j, path, p)
}

// MetricPlot compares the models on one metric, if any has it.
func (p evaluationPage) MetricPlot(metric, title string) template.HTML {
	var estimates []plot.Estimate
	for _, e := range p.Estimates {
		if e.Metric == metric {
			estimates = append(estimates, plot.Estimate{Name: e.Model, Value: e.Value, Low: e.Low, High: e.High})
		}
	}
	if estimates == nil {
		return ""
	}
	return plot.Intervals(title, estimates, metric == "auc_minus_ckt")
}

// MasteryPlot has a row for each concept, whose colour holds from one attempt on it to the next.
func (p evaluationPage) MasteryPlot() template.HTML {
	m := plot.HeatMap{Title: "mastery", Scale: plot.Shares, Columns: make([]string, p.Mastery[len(p.Mastery)-1].Attempt)}
	m.CellWidth = max(11, min(680/float64(len(m.Columns)), 24))
	for i := 4; i < len(m.Columns); i += 5 {
		m.Columns[i] = strconv.Itoa(i + 1)
	}
	var concepts []string
	var rows [][]plot.Cell
	for _, a := range p.Mastery {
		if !slices.Contains(concepts, a.ConceptID) {
			concepts, m.Rows, rows = append(concepts, a.ConceptID), append(m.Rows, a.Name), append(rows, nil)
		}
		row, mark := slices.Index(concepts, a.ConceptID), "×"
		if a.IsCorrect {
			mark = "✓"
		}
		rows[row] = slices.DeleteFunc(rows[row], func(cell plot.Cell) bool { return cell.Column >= a.Attempt-1 })
		for column := a.Attempt - 1; column < len(m.Columns); column++ {
			rows[row], mark = append(rows[row], plot.Cell{Row: row, Column: column, Value: a.Mastery, Mark: mark}), ""
		}
	}
	m.Cells = slices.Concat(rows...)
	return m.SVG()
}

// RelevancePlot follows each concept with its nearest that is still to come, so that groups show as blocks.
func (p evaluationPage) RelevancePlot() template.HTML {
	m := plot.HeatMap{Title: "relevance", Scale: plot.Signed, CellWidth: 35}
	places := map[string]int{}
	for next := p.Relevance[0].ConceptID; next != ""; {
		concept, name := next, ""
		places[concept], next = len(places), ""
		for _, pair := range p.Relevance {
			if _, isPlaced := places[pair.RelatedID]; pair.ConceptID == concept {
				if name = pair.Name; next == "" && !isPlaced {
					next = pair.RelatedID
				}
			}
		}
		m.Rows, m.Columns = append(m.Rows, fmt.Sprintf("%s  [%d]", name, len(places))), append(m.Columns, fmt.Sprintf("[%d]", len(places)))
	}
	for _, pair := range p.Relevance {
		row, hasRow := places[pair.ConceptID]
		if column, hasColumn := places[pair.RelatedID]; hasRow && hasColumn {
			m.Cells = append(m.Cells, plot.Cell{Row: row, Column: column, Value: pair.Relevance, Mark: fmt.Sprintf("%.2f", pair.Relevance)})
		}
	}
	return m.SVG()
}
