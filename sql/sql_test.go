package sql

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Names stand whole in the Go source, so a search for one finds its uses, and none can panic at night.
func TestEveryNameIsDefinedAndEveryQueryIsUsed(t *testing.T) {
	folders, _ := fs.Glob(files, "*")
	literal := regexp.MustCompile(`"((?:` + strings.Join(folders, "|") + `)/\w+(?::\w+)?)"`)
	isUsed := map[string]bool{}
	if err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
			var source []byte
			source, err = os.ReadFile(path)
			for _, match := range literal.FindAllStringSubmatch(string(source), -1) {
				isUsed[match[1]] = true
			}
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	for _, folder := range folders {
		isRunWhole := slices.Contains([]string{"schema", "macros", "marts", "checks"}, folder)
		for _, file := range Names(folder) {
			names := []string{file}
			for i, match := range regexp.MustCompile(`(?m)^-- name: (.*)`).FindAllStringSubmatch(Text(file), -1) {
				names = append(names[:i], file+":"+match[1])
			}
			for _, name := range names {
				if !isUsed[name] && !isRunWhole {
					t.Errorf("nothing runs %s", name)
				}
				delete(isUsed, name)
			}
		}
	}
	for name := range isUsed {
		t.Errorf("no SQL is named %s", name)
	}
}

func TestMartsHaveKnownTagsAndSliceThemselves(t *testing.T) {
	for _, mart := range Marts() {
		for _, tag := range mart.Tags {
			if !slices.Contains([]string{ByStudent, ByQuestion, Scores, Summary, Reference, SinceLastNight, Ledger}, tag) {
				t.Errorf("%s has the tag %q", mart.Name, tag)
			}
		}
		if mart.Is(ByStudent) != strings.Contains(Text(mart.Query), "in_slice(") {
			t.Errorf("%s must use in_slice if, and only if, it is by_student", mart.Name)
		}
	}
}
