package answers

import (
	"context"

	"tracebook/internal/job"
	"tracebook/internal/pretrained"
	"tracebook/internal/store"
	"tracebook/models/grading"
	"tracebook/models/grading/review"
)

// ReadCourse reads all that a service needs to grade as the project does, besides the space in use.
func ReadCourse(ctx context.Context, j *job.Job) (c grading.Course, err error) {
	files, err := pretrained.Open(j.Root, j.Settings.Grading.LanguageModel) // even if no answer has come yet
	if err != nil {
		return c, err
	}
	if _, err := count(ctx, j, files); err != nil {
		return c, err
	}
	d, err := readDataset(ctx, j, files, true)
	if err != nil {
		return c, err
	}
	for i := range d.Answers { // an answer's id often names its student
		d.Answers[i].ID, d.Answers[i].Fingerprint = "", ""
	}
	c = grading.Course{
		Threshold: d.Threshold, Script: d.Script, Answers: d.Answers, Leading: d.Leading,
		Language: j.Settings.Grading.Language,
	}
	if files != nil {
		c.LanguageModel = pretrained.Checksums()
	}
	if c.StopWords, err = StopWords(ctx, j); err != nil {
		return c, err
	}
	err = store.Fill(ctx, j.DB, &c.Scales, "grading/answers:scales")
	return c, err
}

// StopWords finds the project's frequent words. It follows Script.
func StopWords(ctx context.Context, j *job.Job) (review.StopWords, error) {
	prose, err := store.Rows[string](ctx, j.DB, "grading/findings:prose")
	return review.FindStopWords(j.Settings.Grading.Language, prose), err
}
