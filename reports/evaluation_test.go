package reports_test

import (
	"context"
	"errors"
	"path/filepath"
	"testing"
	"time"

	"tracebook/internal/config"
	"tracebook/internal/demo"
	"tracebook/internal/job"
	"tracebook/internal/job/jobtest"
	"tracebook/pipeline"
	"tracebook/train/evaluate"
)

func TestEvaluationPageDrawsEveryPlot(t *testing.T) {
	p := newProject(t, nil)
	nights, err := demo.Nights(time.Now())
	jobtest.Must(t, err)
	for name, content := range nights[0].Files {
		p.write(filepath.Join("..", name), content)
	}
	p.settings.Tracing.Model, p.settings.Tracing.MaxEpochs = "bkt", 1
	p.carryOut(pipeline.Evaluation(func(ctx context.Context, j *job.Job) error {
		err := (&evaluate.Grading{Dimensions: []int{10, 20}}).Run(ctx, j)
		return errors.Join(err, evaluate.Tracing{Models: []string{"ckt", "bkt"}, Folds: 5, Rounds: 1}.Run(ctx, j))
	}))
	inEachBrowser(t, func(t *testing.T, b browser) {
		page := openTab(t, b, filepath.Join(p.root, config.CurrentLink, "evaluation.html"))
		count := func(selector string) string { return page.call("s => document.querySelectorAll(s).length", selector) }
		page.is("estimates", count("[data-plot^=intervals] .dot"), "11")
		page.is("lines", count("[data-plot^=curves] .chart .line"), "12")
		page.is("pairs", count("[data-plot=relevance] td[title]"), p.rows(t, "select count(*) from concept_relevance")[0])
		page.says("[data-plot=states]", "✓", "×")
		page.is("undefined places",
			page.call("() => [...document.querySelectorAll('figure')].some(e => /NaN|undefined/.test(e.innerHTML))"), "false")
	})
}
