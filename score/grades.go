package score

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"tracebook/internal/grading"
	"tracebook/internal/job"
	"tracebook/internal/lsa"
	"tracebook/internal/metrics"
	"tracebook/internal/parallel"
	"tracebook/internal/store"
	"tracebook/sql"
)

// scoreAnswers replaces graded_answers and graded_aspects, using the space in use.
func scoreAnswers(ctx context.Context, j *job.Job) error {
	return j.DB.Transaction(ctx, func() error {
		if err := j.DB.Exec(ctx, "delete from graded_answers; delete from graded_aspects"); err != nil {
			return err
		}
		total, err := store.SelectOne[int](ctx, j.DB, "select count(*) from answers")
		if err != nil || total == 0 {
			return err
		}
		modelID, content, err := j.DB.ModelInUse(ctx, store.Grading)
		if err != nil {
			return err
		}
		if modelID == 0 {
			j.Progress.Note("no answer is graded: there is no grading model yet; a run that trains makes one from the script")
			return nil
		}
		space, err := lsa.Decode(content)
		if err != nil {
			return fmt.Errorf("model %d: %w", modelID, err)
		}
		if err := gradeAnswers(ctx, j, space, modelID, total); err != nil {
			return err
		}
		return saveAgreement(ctx, j.DB, modelID)
	})
}

func gradeAnswers(ctx context.Context, j *job.Job, space *lsa.Space, modelID, total int) error {
	script, err := store.Select[grading.Item](ctx, j.DB, "select question_id, kind, text, aspect_id from script_items order by script_item_number")
	if err != nil {
		return err
	}
	reader, err := j.DB.Connect()
	if err != nil {
		return err
	}
	defer reader.Close()
	pool := parallel.NewPool(j.Settings.Threads)
	defer pool.Close()
	graders := make([]*grading.Grader, pool.Workers())
	for i := range graders {
		graders[i] = grading.NewGrader(space, j.Settings.Grading.Threshold)
	}
	questions, done := graders[0].Questions(script), 0

	return reader.Stream(ctx, "select answer_id, question_id, text from answers", func(batch arrow.RecordBatch) error {
		cell := func(column, row int) string { return batch.Column(column).(*array.String).Value(row) }
		ids, grades := make([]string, batch.NumRows()), make([]grading.Grade, batch.NumRows())
		pool.Run(func(worker int) {
			for i := worker; i < len(ids); i += pool.Workers() { // interleaved, since long answers come in runs
				ids[i], grades[i] = cell(0, i), graders[worker].Grade(questions[cell(1, i)], cell(2, i))
			}
		})
		done += len(ids)
		j.Progress.Advance("grading answers", done, total)
		if err := appendGrades(ctx, j.DB, ids, grades, modelID); err != nil {
			return err
		}
		return appendAspects(ctx, j.DB, ids, grades)
	})
}

func appendGrades(ctx context.Context, db *store.DB, ids []string, grades []grading.Grade, modelID int) error {
	var share, completeness, compatibility, goodness, badness, confidence []float64
	var doubtful []bool
	var flags, hints []string
	for _, g := range grades {
		share, confidence = append(share, g.Share), append(confidence, g.Confidence)
		completeness, compatibility = append(completeness, g.Completeness), append(compatibility, g.Compatibility)
		goodness, badness = append(goodness, g.Goodness), append(badness, g.Badness)
		doubtful, flags, hints = append(doubtful, g.NeedsReview), append(flags, strings.Join(g.Flags, ",")), append(hints, g.NextHint)
	}
	return db.Append(ctx, "graded_answers", ids,
		gradeFigures(share), gradeFigures(completeness), gradeFigures(compatibility), gradeFigures(goodness), gradeFigures(badness),
		gradeFigures(confidence), doubtful, nullIfEmpty(flags), nullIfEmpty(hints), slices.Repeat([]int32{int32(modelID)}, len(ids)))
}

func appendAspects(ctx context.Context, db *store.DB, ids []string, grades []grading.Grade) error {
	var answerIDs, aspectIDs, passages []string
	var numbers []int32
	var cosines []float64
	var matched []bool
	for i, grade := range grades {
		for n, a := range grade.Aspects {
			answerIDs, numbers, aspectIDs = append(answerIDs, ids[i]), append(numbers, int32(n+1)), append(aspectIDs, a.ID)
			cosines, matched, passages = append(cosines, a.Cosine), append(matched, a.IsMatched), append(passages, a.Passage)
		}
	}
	return db.Append(ctx, "graded_aspects", answerIDs, numbers, aspectIDs, gradeFigures(cosines), matched, nullIfEmpty(passages))
}

// gradeFigures turns NaN into NULL, and rounds off float32's error, so that full marks are exactly 1.
func gradeFigures(values []float64) store.Nullable {
	valid := make([]bool, len(values))
	for i, v := range values {
		values[i], valid[i] = math.Round(v*1e5)/1e5, !math.IsNaN(v)
	}
	return store.Nullable{Values: values, Valid: valid}
}

func nullIfEmpty(values []string) store.Nullable {
	valid := make([]bool, len(values))
	for i, v := range values {
		valid[i] = v != ""
	}
	return store.Nullable{Values: values, Valid: valid}
}

// saveAgreement compares predicted with human scores, as shares of full marks, where there are both.
// A rated answer needs review only if a rating is out of range, and such a slip is no measure of the model.
func saveAgreement(ctx context.Context, db *store.DB, modelID int) error {
	var predicted, human []float64
	err := db.Stream(ctx, "with grades as ("+sql.Text("marts/grades")+`)
		select predicted_score / max_score, human_score / max_score from grades
		where predicted_score is not null and human_score is not null and max_score > 0 and not needs_review
		order by answer_id`, func(batch arrow.RecordBatch) error {
		predicted, human = append(predicted, store.Numbers[float64](batch, 0)...), append(human, store.Numbers[float64](batch, 1)...)
		return nil
	})
	if err != nil {
		return err
	}
	if len(human) == 0 {
		return db.Exec(ctx, "delete from model_metrics where model_id = $id and split = 'rated'", store.Params{"id": modelID})
	}
	const reason = "the rated answers' scores do not vary"
	return db.SaveMetrics(ctx, modelID, []store.Metric{
		{Split: "rated", Name: "r", Value: metrics.Pearson(predicted, human), Reason: reason},
		{Split: "rated", Name: "qwk", Value: metrics.QuadraticKappa(predicted, human), Reason: reason},
	})
}
