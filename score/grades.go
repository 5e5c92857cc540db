package score

import (
	"context"
	"errors"

	"github.com/apache/arrow-go/v18/arrow"

	"tracebook/internal/job"
	"tracebook/internal/numeric/metrics"
	"tracebook/internal/numeric/parallel"
	"tracebook/internal/registry"
	"tracebook/internal/store"
	"tracebook/models/grading"
	"tracebook/models/grading/lsa"
)

// gradingInput is an answer, with what decides whether it is graded anew.
type gradingInput struct {
	ID, QuestionID, Text string
	Rating               float64
	Fingerprint          string
	IsGraded             bool
	Confidence           float64
}

// scoreAnswers grades each answer that has no row in graded_answers, or whose text, script, ratings
// or settings have changed since. Every other row stays as it is.
func scoreAnswers(ctx context.Context, j *job.Job) error {
	return j.DB.Transaction(ctx, func() error {
		modelID, err := store.SelectOne[int](ctx, j.DB, "select model_id from models where task = $task and is_in_use", store.Params{"task": registry.Grading})
		if err != nil {
			return err
		}
		params := store.Params{"model": modelID, "threshold": j.Settings.Grading.Threshold}
		if err := j.DB.BuildTemporary(ctx, "scores/grading_inputs", params); err != nil {
			return err
		}
		if err := j.DB.Exec(ctx, `
			delete from graded_answers where (answer_id, fingerprint) not in (select (answer_id, fingerprint) from grading_inputs);
			delete from graded_aspects where answer_id not in (select answer_id from graded_answers)`); err != nil {
			return err
		}
		ungraded, err := store.SelectOne[int](ctx, j.DB, "select count(*) from answers anti join graded_answers using (answer_id)")
		switch {
		case err != nil:
			return err
		case modelID == 0:
			if ungraded > 0 {
				j.Progress.Note("no answer is graded: there is no grading model yet; a run that trains makes one from the script")
			}
			return nil
		case ungraded > 0:
			if err := gradeAnswers(ctx, j); err != nil {
				return err
			}
		}
		return saveAgreement(ctx, j.DB, modelID)
	})
}

// gradeAnswers stores the grades that are missing. It passes on every answer, since each is graded beside others.
func gradeAnswers(ctx context.Context, j *job.Job) error {
	modelID, space, err := registry.Load(ctx, j.DB, registry.Grading, lsa.Decode)
	if err != nil {
		return err
	}
	class := grading.Class{Space: space, Threshold: j.Settings.Grading.Threshold, Advance: j.Progress.Advance}
	class.Script, err = store.Select[grading.Item](ctx, j.DB, "select question_id, kind, text, aspect_id from script_items order by script_item_number")
	if err != nil {
		return err
	}
	if class.Leading, err = LeadingQuestions(ctx, j.DB); err != nil {
		return err
	}
	inputs, err := store.Select[gradingInput](ctx, j.DB, `
		select answer_id, question_id, text, coalesce(rating, 'nan'), fingerprint, graded.answer_id is not null, coalesce(confidence, 'nan')
		from grading_inputs inner join answers using (answer_id, question_id)
		left join graded_answers as graded using (answer_id, fingerprint) order by answer_id`)
	if err != nil {
		return err
	}
	for _, input := range inputs {
		class.Answers = append(class.Answers, grading.Answer{
			QuestionID: input.QuestionID, Text: input.Text, Rating: input.Rating, IsGraded: input.IsGraded, Confidence: input.Confidence,
		})
	}
	pool := parallel.NewPool(j.Settings.Threads)
	defer pool.Close()
	all, err := class.Grade(ctx, pool)
	if err != nil {
		return err
	}
	var ids, fingerprints []string
	grades := all[:0]
	for i, input := range inputs {
		if !input.IsGraded {
			ids, fingerprints, grades = append(ids, input.ID), append(fingerprints, input.Fingerprint), append(grades, all[i])
		}
	}
	j.Progress.Note("answers graded: %d new or changed, %d kept", len(ids), len(inputs)-len(ids))
	const batch = 10_000
	for from := 0; from < len(ids) && err == nil; from += batch {
		to := min(from+batch, len(ids))
		err = errors.Join(
			appendGrades(ctx, j.DB, ids[from:to], fingerprints[from:to], grades[from:to], modelID),
			appendAspects(ctx, j.DB, ids[from:to], grades[from:to]))
	}
	return err
}

// saveAgreement compares predicted with human scores, as shares of full marks, where there are both.
func saveAgreement(ctx context.Context, db *store.DB, modelID int) error {
	var predicted, human []float64
	err := db.Stream(ctx, `
		select predicted_share, rating from graded_answers inner join grading_inputs using (answer_id)
		where predicted_share is not null and rating is not null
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
	return registry.SaveMetrics(ctx, db, modelID, []registry.Metric{
		{Split: "rated", Name: "r", Value: metrics.Pearson(predicted, human), Reason: reason},
		{Split: "rated", Name: "qwk", Value: metrics.QuadraticKappa(predicted, human), Reason: reason},
	})
}
