package modelfile

import (
	"context"

	"tracebook/features/answers"
	"tracebook/internal/job"
	"tracebook/internal/store"
	"tracebook/models/tracing/mastery"
)

func masteryCourse(ctx context.Context, j *job.Job) ([]byte, error) {
	levels := j.Settings.Mastery
	course := mastery.Course{Timezone: j.Settings.Timezone, Thresholds: mastery.Thresholds{
		MinAttempts: levels.MinAttempts, StuckAttempts: levels.StuckAttempts, StrugglingBelow: levels.StrugglingBelow,
		MasteredFrom: levels.MasteredFrom, WidestInterval: levels.WidestInterval,
	}}
	err := store.Fill(ctx, j.DB, &course.Tags, "registry/export:tags",
		store.Params{"item_prefix": mastery.ItemPrefix, "question_prefix": mastery.QuestionPrefix})
	return course.Encode(), err
}

func gradingCourse(ctx context.Context, j *job.Job) ([]byte, error) {
	course, err := answers.ReadCourse(ctx, j)
	return course.Encode(), err
}
