package reports

import (
	"fmt"
	"html/template"
	"time"

	"tracebook/internal/plot"
)

// gradingSection is what grading_evaluation.html shows. Each field is one query of sql/reports.
type gradingSection struct {
	Summary []struct {
		At                                       time.Time
		IsStale                                  bool
		Answers                                  int64
		Raters                                   float64
		RatersReason, Specific, General, Skipped string
		Dimensions                               int
		Threshold                                float64
	}
	Curves []struct {
		Experiment, Measure string
		Line                int
		X, R                float64
	}
	Sizes []struct {
		Corpus                      string
		Texts                       int64
		Dimensions                  int
		Compatibility, Completeness string
	}
}

var thirds = []plot.Tick{{At: 0, Name: "none"}, {At: 1, Name: "1/3"}, {At: 2, Name: "2/3"}, {At: 3, Name: "all"}}

// Plot draws one measure of one experiment, if it was run, on the same scale as the other measure.
func (g gradingSection) Plot(experiment, measure string) template.HTML {
	chart := plot.Lines{Title: "Correlation of " + measure + " with the raters", XTitle: "threshold"}
	for tenth := range 11 {
		chart.Ticks = append(chart.Ticks, plot.Tick{At: float64(tenth) / 10, Name: fmt.Sprint(float64(tenth) / 10)})
	}
	if summary := g.Summary[0]; summary.RatersReason == "" {
		chart.Level = &plot.Tick{At: summary.Raters, Name: "raters with each other"}
	}
	name := func(line int) string { return "corpus: " + thirds[line].Name }
	switch experiment {
	case "script_only":
		name = func(line int) string { return fmt.Sprintf("%d dimensions", line) }
	case "balance":
		name = func(line int) string { return "general corpus: " + thirds[line].Name }
		chart.XTitle, chart.Ticks, chart.Low = "specific corpus", thirds, 1 // the lines lie close, so the scale need not reach 0
	}
	for _, point := range g.Curves {
		if point.Experiment != experiment {
			continue
		}
		chart.Low, chart.High = min(chart.Low, point.R), max(chart.High, point.R)
		if point.Measure != measure {
			continue
		}
		if len(chart.Lines) == 0 || chart.Lines[len(chart.Lines)-1].Name != name(point.Line) {
			chart.Lines = append(chart.Lines, plot.Line{Name: name(point.Line)})
		}
		line := &chart.Lines[len(chart.Lines)-1]
		line.Points = append(line.Points, [2]float64{point.X, point.R})
	}
	if chart.Lines == nil {
		return ""
	}
	return chart.SVG()
}
