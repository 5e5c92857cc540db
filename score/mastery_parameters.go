package score

import (
	"context"

	"tracebook/internal/store"
	"tracebook/models/tracing/mastery"
)

// published names the parameters that concept_parameters shows as they are.
var published = map[string]int{
	"spread": mastery.Spread, "ability_loading": mastery.Loading, "ability_spread": mastery.Ability,
	"gain": mastery.Gain, "early_gain": mastery.EarlyGain, "day_gain": mastery.DayGain, "wander": mastery.Wander,
	"prior_leap": mastery.PriorLeap, "leap_chance": mastery.LeapChance, "leap": mastery.Leap,
	"reversion": mastery.Reversion, "interference": mastery.Interference, "streak": mastery.Streak,
	"guess": mastery.Guess, "dispersion": mastery.Dispersion, "learner_share": mastery.Learners,
}

func saveParameters(ctx context.Context, db *store.DB, model *mastery.Model) error {
	var ids []string
	values := map[string][]float64{}
	add := func(column string, value float64) { values[column] = append(values[column], value) }
	for _, c := range model.Concepts {
		if last := len(c.Levels) - 1; c.ID != "" {
			ids = append(ids, c.ID)
			add("start", c.Parameters[mastery.Start]+c.Levels[0]-c.Ordinary[last])
			add("class_change", c.Levels[last]-c.Levels[0])
			add("faded_in_30_days", model.Faded(30))
			add("faded_in_90_days", model.Faded(90))
			for column, i := range published {
				add(column, c.Parameters[i])
			}
		}
	}
	columns := store.Columns{"concept_id": ids}
	for name, column := range values {
		columns[name] = column
	}
	return db.Append(ctx, "concept_parameters", columns)
}

func saveItems(ctx context.Context, db *store.DB, model *mastery.Model) error {
	type row struct {
		ItemID               string
		ConceptID            string `null:"zero"`
		Difficulty, Variance float64
		Attempts             int32
		IsPartial            bool
	}
	var rows []row
	for _, item := range model.ItemParameters() {
		rows = append(rows, row(item))
	}
	return store.AppendRows(ctx, db, "fitted_items", rows)
}
