package score

import (
	"cmp"
	"context"
	"fmt"

	"tracebook/features/attempts"
	"tracebook/internal/job"
	"tracebook/internal/registry"
	"tracebook/internal/store"
	"tracebook/models/tracing/mastery"
	"tracebook/sql"
)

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
	writer, err := j.DB.Connect()
	if err != nil {
		return err
	}
	defer writer.Close()
	return writer.Transaction(ctx, func() error {
		due, err := discardStaleScores(ctx, writer, masteryScores, fmt.Sprint(id, " ", j.Settings.Timezone))
		if err != nil {
			return err
		}
		if err := follow(ctx, j, evidence, model.For(evidence.Catalog), writer, due); err != nil {
			return err
		}
		if err := saveFading(ctx, writer, evidence, id, model); err != nil {
			return err
		}
		return saveParameters(ctx, writer, model)
	})
}

// follow streams the due students' histories past a filter on each thread.
func follow(ctx context.Context, j *job.Job, evidence *attempts.Evidence, model *mastery.Model, writer *store.DB, due dueScores) error {
	if len(due.Students) == 0 {
		return nil
	}
	var followers []scorer[[]attempts.History]
	for range j.Settings.Threads {
		followers = append(followers, &follower{filter: model.NewFilter()})
	}
	return scoreShares(ctx, writer, followers, evidence.SliceSize/2/shareSteps, func(ctx context.Context, send func([]attempts.History) error) error {
		var share []attempts.History
		var steps, done int
		if err := evidence.Histories(ctx, due.Students, func(h attempts.History) (err error) {
			if share, steps = append(share, h), steps+len(h.Observations); steps >= shareSteps {
				share, steps, done, err = nil, 0, done+steps, send(share)
				j.Progress.Advance("estimating mastery", done, due.Size)
			}
			return err
		}); err != nil {
			return err
		}
		j.Progress.Advance("estimating mastery", due.Size, due.Size)
		return send(share)
	})
}

// saveFading settles the day that mastery is as of, and how far it has faded since each earlier day.
func saveFading(ctx context.Context, db *store.DB, evidence *attempts.Evidence, id int, model *mastery.Model) error {
	if err := db.Exec(ctx, "truncate fading; truncate mastery_scored; insert into mastery_scored values ($id, null)", store.Params{"id": id}); err != nil {
		return err
	}
	days, err := store.Select[int32](ctx, db, "select distinct last_day from mastery_estimates where last_day is not null")
	if err != nil || len(days) == 0 {
		return err
	}
	latest, err := store.SelectOne[struct {
		Day   int32
		Later *int64
	}](ctx, db, sql.Text("scores/latest_work"))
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
	if err := db.Exec(ctx, "update mastery_scored set as_of_day = $day", store.Params{"day": latest.Day}); err != nil {
		return err
	}
	return db.AppendInOrder(ctx, "fading", days, faded)
}

// saveParameters fills concept_parameters, in the order of its columns.
func saveParameters(ctx context.Context, db *store.DB, model *mastery.Model) error {
	var ids []string
	var values [20][]float64
	for _, c := range model.Concepts {
		if c.ID == "" {
			continue
		}
		p, first, last := &c.Parameters, c.Levels[0], c.Levels[len(c.Levels)-1]
		ids = append(ids, c.ID)
		for i, value := range [len(values)]float64{
			p[mastery.Start] + first - c.Ordinary[len(c.Ordinary)-1], last - first, p[mastery.Spread], p[mastery.Loading],
			p[mastery.Gain], p[mastery.EarlyGain], p[mastery.DayGain], p[mastery.Wander],
			p[mastery.PriorLeap], p[mastery.LeapChance], p[mastery.Leap], p[mastery.Reversion], p[mastery.Interference],
			p[mastery.Streak], p[mastery.Guess], p[mastery.Dispersion], p[mastery.Learners], p[mastery.Ability], model.Faded(30), model.Faded(90),
		} {
			values[i] = append(values[i], value)
		}
	}
	columns := []any{ids}
	for _, column := range values {
		columns = append(columns, column)
	}
	if err := db.Exec(ctx, "truncate concept_parameters"); err != nil {
		return err
	}
	return db.AppendInOrder(ctx, "concept_parameters", columns...)
}
