package config

import (
	_ "embed"
	"runtime"
)

// Template is a tracebook.yaml that explains every key and sets none.
//
//go:embed template.yaml
var Template string

// Defaults are the settings of a project with no tracebook.yaml.
func Defaults() Settings {
	return Settings{
		Threads:  runtime.GOMAXPROCS(0),
		Timezone: "UTC",
		Input:    Input{Encoding: "utf-8"},
		Tracing:  Tracing{Model: "ckt-plus", MaxEpochs: 30, Patience: 3, Seed: 1},
		Mastery: Mastery{
			MinAttempts: 3, StrugglingBelow: 0.5, MasteredFrom: 0.8, WidestInterval: 0.5, StuckAttempts: 10, StaleDays: 30,
		},
		Grading:  Grading{Dimensions: 200, Threshold: 0.55, Language: "english"},
		Keep:     Keep{Publications: 3, Models: 5},
		Schedule: Schedule{Cron: "0 2 * * *"},
	}
}
