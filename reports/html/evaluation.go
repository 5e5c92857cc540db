package html

import (
	"context"
	"errors"
	"math"
	"time"

	"tracebook/internal/job"
	"tracebook/internal/store"
)

// EvaluationFile is the page of plots in a publication, once something has been evaluated.
const EvaluationFile = "evaluation.html"

// evaluationPage is what evaluation.html shows. The script draws the plots from Data.
type evaluationPage struct {
	Data    *pageData
	Tracing []struct { // one at most, as of Grading
		EvaluatedAt                                  time.Time
		Folds, Rounds                                int
		Students, Attempts                           int64
		IsStale                                      bool
		PlottedStudent, PlottedModel, RelevanceModel string
	}
	Comparison []struct {
		Model, AUC, AUCMinusCKT, Accuracy, R2, LogLoss, CalibrationError, WhyUndefined string
		Seconds, Epochs                                                                float64
	}
	Grading []struct {
		EvaluatedAt                                                  time.Time
		IsStale                                                      bool
		Answers, RecommendedDimensions                               int64
		RatersR, RecommendedThreshold                                float64
		RatersReason, SpecificSubcorpora, GeneralSubcorpora, Skipped string
	}
	Sizes []struct {
		Corpus, Compatibility, Completeness string
		Texts, Dimensions                   int64
	}
}

// writeEvaluation renders the attached snapshot's evaluation, if it has one.
func writeEvaluation(ctx context.Context, j *job.Job, r *renderer, path string) (exists bool, err error) {
	p, params := evaluationPage{Data: newPageData()}, store.Params{"text_limit": textLimit}
	err = errors.Join(store.Fill(ctx, j.DB, &p.Tracing, "page/evaluation:tracing", params),
		store.Fill(ctx, j.DB, &p.Grading, "page/evaluation:grading", params))
	if err != nil || p.Tracing == nil && p.Grading == nil {
		return false, err
	}
	err = errors.Join(store.Fill(ctx, j.DB, &p.Comparison, "reports/tracing_comparison"),
		store.Fill(ctx, j.DB, &p.Sizes, "reports/grading_sizes"))
	for _, plot := range []string{
		"page/evaluation:estimates", "page/evaluation:states", "page/evaluation:relevance", "page/evaluation:curves",
	} {
		err = errors.Join(err, j.DB.Batches(ctx, plot, p.Data.collector(plot, math.MaxInt), params))
	}
	if err != nil {
		return false, err
	}
	return true, r.render("evaluation.html", path, p)
}
