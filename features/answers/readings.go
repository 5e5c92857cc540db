package answers

import (
	"cmp"
	"context"

	"tracebook/internal/job"
	"tracebook/internal/numeric/parallel"
	"tracebook/internal/pretrained"
	"tracebook/internal/store"
	"tracebook/models/grading"
	"tracebook/models/grading/language"
)

// LanguageModel returns the files of the one to grade with, or nil. A project with no answers needs none.
func LanguageModel(ctx context.Context, j *job.Job) (map[string][]byte, error) {
	if hasAnswers, err := store.Row[bool](ctx, j.DB, "grading/answers:any"); err != nil || !hasAnswers {
		return nil, err
	}
	return pretrained.Open(j.Root, j.Settings.Grading.LanguageModel)
}

type storedReading struct {
	AnswerID string
	Reading  []byte
}

// addReadings gives the answers their stored readings, and makes and stores those that are missing or stale.
func addReadings(ctx context.Context, j *job.Job, data grading.Dataset, files map[string][]byte, scope store.Params) error {
	stored, err := store.Rows[storedReading](ctx, j.DB, "grading/answers:readings", scope)
	if err != nil {
		return err
	}
	for i := range data.Answers { // both are in order of id
		if len(stored) > 0 && stored[0].AnswerID == data.Answers[i].ID {
			data.Answers[i].Reading, stored = grading.DecodeReading(stored[0].Reading), stored[1:]
		}
	}
	pool := parallel.NewPool(j.Settings.Threads)
	defer pool.Close()
	changed, err := data.Read(ctx, pool, language.New(files, pool))
	if err != nil || len(changed) == 0 {
		return err
	}
	rows := make([]storedReading, len(changed))
	for n, i := range changed {
		rows[n] = storedReading{data.Answers[i].ID, data.Answers[i].Reading.Encode()}
	}
	return cmp.Or(
		j.DB.Run(ctx, "grading/answers:begin_readings"),
		store.AppendRows(ctx, j.DB, "new_readings", rows),
		j.DB.Run(ctx, "grading/answers:save_readings"))
}
