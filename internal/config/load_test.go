package config_test

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"tracebook/ingest"
	"tracebook/internal/config"
)

func load(t *testing.T, source string) (config.Settings, error) {
	t.Helper()
	root := t.TempDir()
	if err := os.WriteFile(filepath.Join(root, config.SettingsFile), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	return config.Load(root, config.Choices{
		TracingModels: []string{"ckt-plus", "ckt"}, Languages: []string{"english"}, CheckInput: ingest.CheckSettings,
	})
}

func TestUnsetKeysKeepTheirDefaults(t *testing.T) {
	for _, source := range []string{
		"", "# nothing\n", "---\n", "{}", "tracing:\n", "threads:\n", "tracing:\n  patience:\n", "tracing: {}",
		config.Template,
	} {
		if got, err := load(t, source); err != nil || !reflect.DeepEqual(got, config.Defaults()) {
			t.Errorf("%q gave %+v, %v", source, got, err)
		}
	}
}

func TestSpellingsOfTheSameSettings(t *testing.T) {
	want := config.Defaults()
	want.MemoryLimit, want.Tracing.MaxEpochs = "2GB", 5
	for _, source := range []string{
		"memory_limit: 2GB\ntracing:\n  max_epochs: 5\n",
		"\ufeffmemory_limit: 2GB\r\ntracing:\r\n  max_epochs: 5\r\n",
		`{"memory_limit": "2GB", "tracing": {"max_epochs": 5}}`,
	} {
		if got, err := load(t, source); err != nil || !reflect.DeepEqual(got, want) || got.MemoryBytes() != 2e9 {
			t.Errorf("%q gave %+v, %v", source, got, err)
		}
	}
}

func TestTemplateIsValidWithEveryKeySet(t *testing.T) {
	got, err := load(t, regexp.MustCompile(`(?m)^( *)# ( *\w+:)`).ReplaceAllString(config.Template, "$1$2"))
	if err != nil || got.Input.Columns["logs"]["student_id"] == "" || got.Tracing != config.Defaults().Tracing ||
		got.Grading != config.Defaults().Grading {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestErrorsNameTheLineAndCause(t *testing.T) {
	for source, want := range map[string]string{
		"input:\n  columns:\n    logs: {pupil: Id}": `line 4: input.columns.logs names "pupil"`,
		"keep: {publications: 0}":                   "line 2: keep.publications",
		"publish: {group: no one}":                  "line 2: publish.group",
		"schedule:\n  cron: 0 25 * * *":             `line 3: schedule.cron is "0 25 * * *"; expected five cron fields`,
		"schedule:\n  cron: ''":                     "line 3: schedule.cron",
		"schedule: {cron: CRON_TZ=UTC}":             "line 2: schedule.cron",
		"schedule:\n  retrain_cron: 0 0 30 2 *":     "line 3: schedule.retrain_cron",
		"thread: 2":                                 `line 2: unknown field "thread"`,
		"tracing:\n  epochs: 2":                     `line 3: unknown field "epochs"`,
		"threads: 1\nthreads: 2":                    `line 3: mapping key "threads" already defined`,
		"threads: many":                             "line 2: expected a whole number",
		"threads: 1.5":                              `line 2: threads is "1.5"`,
		"threads: 0":                                `line 2: threads is "0"`,
		"memory_limit: 2":                           "line 2: memory_limit is \"2\"; expected a size such as 2GB",
		"memory_limit: lots":                        "line 2: memory_limit",
		"timezone: Mars/Olympus":                    "line 2: timezone",
		"timezone: Local":                           "line 2: timezone",
		"mastery: {stuck_attempts: 4}":              "line 2: mastery.stuck_attempts",
		"mastery: {stale_days: 0}":                  "line 2: mastery.stale_days",
		"tracing: ckt":                              "line 2: ",
		"tracing:\n  model: oracle":                 "line 3: tracing.model is \"oracle\"; expected one of: ckt",
		"tracing: {seed: -1}":                       "line 2: ",
		"grading: {threshold: .nan}":                "line 2: grading.threshold",
		"grading: {language: klingon}":              "line 2: grading.language",
		"input: {encoding: runes}":                  "line 2: input.encoding",
		"input: {date_order: backwards}":            "line 2: input.date_order",
		"tracing: {model: ckt":                      "line 2: ",
		"\"tracing\": {\"patience\": -1}":           "line 2: tracing.patience",
	} {
		if _, err := load(t, "# settings\n"+source+"\n"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", source, err, want)
		}
	}
}
