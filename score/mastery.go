package score

import (
	"cmp"
	"context"
	"errors"

	"tracebook/features/attempts"
	"tracebook/internal/job"
	"tracebook/internal/registry"
	"tracebook/internal/store"
	"tracebook/models/tracing/mastery"
)

var masteryScores = studentScores{
	registry.Mastery, "scores/mastery:students_to_score", "scores/mastery:set_model",
	"scores/mastery:discard_stale", "scores/mastery:discard_all", nil,
}

// scoreMastery brings the tables of mastery up to date with the evidence and the filter in use. Only the students who
// changed are followed again. Fading touches everyone, so it is left for the marts to apply.
func scoreMastery(ctx context.Context, j *job.Job) error {
	id, model, err := registry.Load(ctx, j.DB, registry.Mastery, mastery.Decode)
	if err != nil {
		return err
	}
	model = cmp.Or(model, &mastery.Model{})
	evidence, err := attempts.OpenEvidence(ctx, j)
	if err != nil {
		return err
	}
	return masteryScores.renew(ctx, j, id, j.Settings.Timezone, func(writer *store.DB, due dueScores) error {
		var followers []scorer[attempts.History]
		for arranged := model.For(evidence.Catalog); len(followers) < j.Settings.Threads; {
			followers = append(followers, &follower{filter: arranged.NewFilter()})
		}
		measure := func(h attempts.History) (int, bool) { return len(h.Observations), true }
		histories := stream[attempts.History]{evidence.Histories, measure, evidence.SliceSize}
		advance := func(done int) { j.Progress.Advance("estimating mastery", done, due.Size) }
		if err := histories.score(ctx, writer, followers, due, advance); err != nil {
			return err
		}
		return errors.Join(saveFading(ctx, writer, evidence, model), saveParameters(ctx, writer, model),
			saveItems(ctx, writer, model))
	})
}

// saveFading settles the day that mastery is as of, and how far it has faded since each earlier day.
func saveFading(ctx context.Context, db *store.DB, evidence *attempts.Evidence, model *mastery.Model) error {
	days, err := store.Rows[int32](ctx, db, "scores/mastery:last_days")
	if err != nil || len(days) == 0 {
		return err
	}
	latest, err := store.Row[struct {
		Day   int32
		Later *int64
	}](ctx, db, "scores/latest_work")
	if err != nil {
		return err
	}
	if latest.Later != nil {
		latest.Day = max(latest.Day, evidence.Day(*latest.Later))
	}
	faded := make([]float64, len(days))
	for i, day := range days {
		faded[i] = model.Faded(latest.Day - day)
	}
	if err := db.Run(ctx, "scores/mastery:set_day", store.Params{"day": latest.Day}); err != nil {
		return err
	}
	return db.Append(ctx, "fading", store.Columns{"last_day": days, "faded": faded})
}
