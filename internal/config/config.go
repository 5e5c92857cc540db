// Package config holds the settings of tracebook.yaml and the layout of a project folder.
package config

import (
	_ "embed"
	"os/user"
	"runtime"
	"strconv"
)

// Settings are the keys of tracebook.yaml.
type Settings struct {
	Threads     int      `yaml:"threads"`
	MemoryLimit string   `yaml:"memory_limit"`
	Timezone    string   `yaml:"timezone"`
	Input       Input    `yaml:"input"`
	Tracing     Tracing  `yaml:"tracing"`
	Mastery     Mastery  `yaml:"mastery"`
	Grading     Grading  `yaml:"grading"`
	Schedule    Schedule `yaml:"schedule"`
	Keep        Keep     `yaml:"keep"`
	Publish     Publish  `yaml:"publish"`
}

// Input says how to read what a file leaves open.
type Input struct {
	Encoding  string                       `yaml:"encoding"`   // of text without a byte-order mark
	DateOrder string                       `yaml:"date_order"` // day-first or month-first; empty lets each file settle it
	KCModel   string                       `yaml:"kc_model"`   // which of a DataShop export's models gives the concepts
	Columns   map[string]map[string]string `yaml:"columns"`    // by folder, Tracebook's column name to the file's
	MaxScores map[string]float64           `yaml:"max_scores"` // by quiz or item, for gradebooks and forms
}

// Tracing configures the knowledge-tracing model.
type Tracing struct {
	Model     string `yaml:"model" json:"model"`
	MaxEpochs int    `yaml:"max_epochs" json:"max_epochs"`
	Patience  int    `yaml:"patience" json:"patience"`
	Seed      uint64 `yaml:"seed" json:"seed"`
}

// Mastery sets where one level ends and the next begins, and when a student is stuck or a skill stale.
type Mastery struct {
	MinAttempts     int     `yaml:"min_attempts"`
	StrugglingBelow float64 `yaml:"struggling_below"`
	MasteredFrom    float64 `yaml:"mastered_from"`
	WidestInterval  float64 `yaml:"widest_interval"`
	StuckAttempts   int     `yaml:"stuck_attempts"`
	StaleDays       int     `yaml:"stale_days"`
}

// Grading configures the semantic space and what counts as a match in it.
type Grading struct {
	Dimensions int     `yaml:"dimensions" json:"dimensions"`
	Threshold  float64 `yaml:"threshold" json:"threshold"`
	Language   string  `yaml:"language" json:"language"`
	// LanguageModel is auto, none or a folder. It is not among the settings that a space is stored with.
	LanguageModel string `yaml:"language_model" json:"-"`
}

// Keep bounds the use of the disk.
type Keep struct {
	Publications int `yaml:"publications"` // counting the current one
	Models       int `yaml:"models"`       // of each task
}

// Schedule holds cron expressions, read in the zone of Timezone.
type Schedule struct {
	Cron        string `yaml:"cron"`
	RetrainCron string `yaml:"retrain_cron"` // empty: every run retrains
}

// NoGroup is the GroupID of publications that their owner alone may read.
const NoGroup = -1

// Publish says who may read the publications.
type Publish struct {
	Group string `yaml:"group"`
}

// GroupID is the number of the group. A number needs no name, which a container may lack.
func (p Publish) GroupID() (int, error) {
	if p.Group == "" {
		return NoGroup, nil
	}
	if id, err := strconv.ParseUint(p.Group, 10, 31); err == nil {
		return int(id), nil
	}
	group, err := user.LookupGroup(p.Group)
	if err != nil {
		return NoGroup, err
	}
	return strconv.Atoi(group.Gid)
}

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
		Tracing:  Tracing{Model: "ckt-plus", MaxEpochs: 30, Seed: 1},
		Mastery: Mastery{
			MinAttempts: 3, StrugglingBelow: 0.5, MasteredFrom: 0.8, WidestInterval: 0.5, StuckAttempts: 10, StaleDays: 30,
		},
		Grading:  Grading{Dimensions: 200, Threshold: 0.55, Language: "english", LanguageModel: "auto"},
		Keep:     Keep{Publications: 3, Models: 5},
		Schedule: Schedule{Cron: "0 2 * * *"},
	}
}
