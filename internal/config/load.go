package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"

	"tracebook/internal/timetable"
)

const (
	maxThreads     = 1024
	minMemoryBytes = 256e6
	whole          = "a whole number"

	minStuckAttempts = 5 // stuck_students looks at the latest five
)

// MaxDimensions is the largest semantic space that may be asked for.
const MaxDimensions = 2000

// Choices are what other packages allow of the settings that they use.
type Choices struct {
	TracingModels, Languages []string
	CheckInput               func(Settings) error // its message begins with the key at fault
}

// Load reads a project's tracebook.yaml over the defaults. An error names the line at fault.
func Load(root string, choices Choices) (Settings, error) {
	settings, path := Defaults(), filepath.Join(root, SettingsFile)
	source, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return settings, nil
	} else if err != nil {
		return settings, err
	}
	err = settings.decode(bytes.TrimPrefix(source, []byte("\ufeff")), choices)
	if located, ok := errors.AsType[yaml.Error](err); ok && located.GetToken() != nil {
		return settings, fmt.Errorf("%s, line %d: %s", path, located.GetToken().Position.Line, located.GetMessage())
	} else if err != nil {
		return settings, fmt.Errorf("%s: %w", path, err)
	}
	return settings, nil
}

// MemoryBytes is memory_limit as a number, or 0 where it is left to the default.
func (s Settings) MemoryBytes() uint64 {
	size, _ := humanize.ParseBytes(s.MemoryLimit) // Load refuses a size that does not parse
	return size
}

func (s *Settings) decode(source []byte, choices Choices) error {
	file, err := parser.ParseBytes(source, 0)
	if err != nil {
		return err
	}
	for _, document := range file.Docs {
		if document.Body == nil || document.Body.Type() == ast.DirectiveType {
			continue
		}
		err := yaml.NodeToValue(document.Body, s, yaml.Strict())
		if mismatch, ok := errors.AsType[*yaml.TypeError](err); ok {
			expected := cmp.Or(kindNames[mismatch.DstType.Kind()], "keys with values")
			return &yaml.SyntaxError{Token: mismatch.Token, Message: "expected " + expected}
		} else if err != nil {
			return err
		}
		if err := s.validate(document.Body, choices); err != nil {
			return err
		}
	}
	return nil
}

// kindNames say what a setting of each kind expects.
var kindNames = map[reflect.Kind]string{
	reflect.Int: whole, reflect.Uint64: whole, reflect.Float64: "a number", reflect.String: "text",
}

// validate checks each setting that the document gives.
func (s *Settings) validate(document ast.Node, choices Choices) error {
	_, groupErr := s.Publish.GroupID()
	const cron = `five cron fields such as "0 2 * * *": %v`
	runErr, retrainErr := timetable.Check(s.Schedule.Cron), timetable.Check(s.Schedule.RetrainCron)
	isOrdered := s.Mastery.StrugglingBelow <= s.Mastery.MasteredFrom
	for _, rule := range []struct {
		key      string
		holds    bool
		expected string
	}{
		{"threads", s.Threads >= 1 && s.Threads <= maxThreads, fmt.Sprintf("%s from 1 to %d", whole, maxThreads)},
		{"memory_limit", s.MemoryBytes() >= minMemoryBytes,
			"a size such as 2GB, of at least " + humanize.Bytes(minMemoryBytes)},
		{"tracing.model", slices.Contains(choices.TracingModels, s.Tracing.Model),
			"one of: " + strings.Join(choices.TracingModels, ", ")},
		{"tracing.max_epochs", s.Tracing.MaxEpochs >= 1, whole + " from 1"},
		{"tracing.patience", s.Tracing.Patience >= 0, whole + " from 0"},
		{"tracing.seed", true, whole + " from 0"},
		{"mastery.min_attempts", s.Mastery.MinAttempts >= 1, whole + " from 1"},
		{"mastery.struggling_below", s.Mastery.StrugglingBelow >= 0 && isOrdered,
			"a probability no higher than mastery.mastered_from"},
		{"mastery.mastered_from", s.Mastery.MasteredFrom <= 1 && isOrdered,
			"a probability no lower than mastery.struggling_below"},
		{"mastery.widest_interval", s.Mastery.WidestInterval > 0 && s.Mastery.WidestInterval <= 1,
			"a number above 0, up to 1"},
		{"mastery.stuck_attempts", s.Mastery.StuckAttempts >= minStuckAttempts,
			fmt.Sprintf("%s from %d", whole, minStuckAttempts)},
		{"mastery.stale_days", s.Mastery.StaleDays >= 1, whole + " from 1"},
		{"grading.dimensions", s.Grading.Dimensions >= 1 && s.Grading.Dimensions <= MaxDimensions,
			fmt.Sprintf("%s from 1 to %d", whole, MaxDimensions)},
		{"grading.threshold", s.Grading.Threshold > 0 && s.Grading.Threshold < 1, "a cosine between 0 and 1"},
		{"grading.language_model", s.Grading.LanguageModel != "", "auto, none or a folder"},
		{"grading.language", slices.Contains(choices.Languages, s.Grading.Language),
			"one of: " + strings.Join(choices.Languages, ", ")},
		{"keep.models", s.Keep.Models >= 1, whole + " from 1"},
		{"keep.publications", s.Keep.Publications >= 1, whole + " from 1"},
		{"publish.group", groupErr == nil, "the name or number of a group on this machine"},
		{"schedule.cron", runErr == nil, fmt.Sprintf(cron, runErr)},
		{"schedule.retrain_cron", retrainErr == nil || s.Schedule.RetrainCron == "", fmt.Sprintf(cron, retrainErr)},
	} {
		node := find(document, rule.key)
		if node == nil || node.Type() == ast.NullType {
			continue
		}
		isTruncated := strings.HasPrefix(rule.expected, whole) && node.Type() == ast.FloatType // the decoder reads 1.5 as 1
		if !rule.holds || isTruncated {
			message := fmt.Sprintf("%s is %q; expected %s", rule.key, node.GetToken().Value, rule.expected)
			return &yaml.SyntaxError{Token: node.GetToken(), Message: message}
		}
	}
	err := choices.CheckInput(*s)
	if err != nil {
		if node := find(document, strings.Fields(err.Error())[0]); node != nil {
			return &yaml.SyntaxError{Token: node.GetToken(), Message: err.Error()}
		}
	}
	return err
}

// find returns the value of a key such as tracing.model, or nil where the document has none.
func find(document ast.Node, key string) ast.Node {
	path, err := yaml.PathString("$." + key)
	if err != nil {
		return nil
	}
	node, _ := path.FilterNode(document)
	return node
}
