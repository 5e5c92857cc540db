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
func ReadPending(ctx context.Context, j *job.Job) (Pending, error) {
	files, err := LanguageModel(ctx, j)
	if err != nil {
		return Pending{}, err
	}
	p, err := count(ctx, j, files)
	if err != nil || p.Ungraded == 0 || p.SpaceID == 0 {
		return p, err
	}
	p.Dataset, err = readDataset(ctx, j, files, false)
	return p, err
}

// count builds grading_inputs. The files are the language model's, or nil.
func count(ctx context.Context, j *job.Job, files map[string][]byte) (Pending, error) {
	settings := j.Settings.Grading
	if err := j.DB.BuildTemporary(ctx, "grading/grading_inputs", store.Params{
		"threshold": settings.Threshold, "has_model": files != nil, "is_model_off": settings.LanguageModel == pretrained.None,
	}); err != nil {
		return Pending{}, err
	}
	p, err := store.Row[Pending](ctx, j.DB, "grading/answers:counts")
	p.HasModel = files != nil
	return p, err
}

// readDataset follows count. It reads every answer, or only those on which a missing grade depends.
func readDataset(ctx context.Context, j *job.Job, files map[string][]byte, all bool) (d grading.Dataset, err error) {
	d.Threshold, d.Advance = j.Settings.Grading.Threshold, j.Progress.Advance
	if _, d.Space, err = registry.Load(ctx, j.DB, registry.Grading, lsa.Decode); err != nil {
		return d, err
	}
	if d.Script, d.Leading, err = Script(ctx, j.DB); err != nil {
		return d, err
	}
	scope := store.Params{"everything": all}
	d.Answers, err = store.Rows[grading.Answer](ctx, j.DB, "grading/answers:pending", scope)
	if err != nil || files == nil {
		return d, err
	}
	return d, addReadings(ctx, j, d, files, scope)
}
