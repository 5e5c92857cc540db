// Package answers reads what the grader is fitted to, and what it grades.
package answers

import (
	"cmp"
	"context"

	"tracebook/internal/job"
	"tracebook/internal/pretrained"
	"tracebook/internal/registry"
	"tracebook/internal/store"
	"tracebook/models/grading"
	"tracebook/models/grading/lsa"
)

// Script reads the script, and the leading questions: those on which other questions' grades depend. It leaves
// them in the temporary table leading_questions, and those that have a reference in referenced_questions.
func Script(ctx context.Context, db *store.DB) (script []grading.Item, leading []string, err error) {
	if err := store.Fill(ctx, db, &script, "grading/answers:script"); err != nil {
		return nil, nil, err
	}
	var referenced []string
	for id, items := range grading.ByQuestion(script) {
		if len(grading.References(items)) > 0 {
			referenced = append(referenced, id)
		}
	}
	err = cmp.Or(
		db.Run(ctx, "grading/answers:begin_referenced"),
		db.Append(ctx, "referenced_questions", store.Columns{"question_id": referenced}),
		db.BuildTemporary(ctx, "grading/leading_questions", store.Params{
			"most_peers": grading.MostPeers, "most_ratings": grading.MostRatings, "fewest_ratings": grading.FewestRatings,
			"batch_peers": grading.BatchPeers, "batch_ratings": grading.BatchRatings,
		}),
		store.Fill(ctx, db, &leading, "grading/answers:leading"))
	return script, leading, err
}

// Pending is the answers whose grades are missing or stale, among all that those grades depend on.
type Pending struct {
	grading.Dataset // with no answers, unless there is one to grade and a space to grade in
	SpaceID         int
	Ungraded, Kept  int
	HasModel        bool // a language model
}

// ReadPending leaves what it knows of every answer in the temporary table grading_inputs.
func ReadPending(ctx context.Context, j *job.Job) (p Pending, err error) {
	threshold := j.Settings.Grading.Threshold
	files, err := LanguageModel(ctx, j)
	if err != nil {
		return p, err
	}
	if err := j.DB.BuildTemporary(ctx, "grading/grading_inputs", store.Params{
		"threshold": threshold, "has_model": files != nil, "is_model_off": j.Settings.Grading.LanguageModel == pretrained.None,
	}); err != nil {
		return p, err
	}
	p, err = store.Row[Pending](ctx, j.DB, "grading/answers:counts")
	if p.HasModel = files != nil; err != nil || p.Ungraded == 0 || p.SpaceID == 0 {
		return p, err
	}
	p.Threshold, p.Advance = threshold, j.Progress.Advance
	if _, p.Space, err = registry.Load(ctx, j.DB, registry.Grading, lsa.Decode); err != nil {
		return p, err
	}
	if p.Script, p.Leading, err = Script(ctx, j.DB); err != nil {
		return p, err
	}
	p.Answers, err = store.Rows[grading.Answer](ctx, j.DB, "grading/answers:pending")
	if err != nil || files == nil {
		return p, err
	}
	return p, addReadings(ctx, j, p.Dataset, files)
}
