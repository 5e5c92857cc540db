package main

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestImportRules(t *testing.T) {
	var (
		stage    = regexp.MustCompile(`^tracebook/(ingest|features|train|score|reports)(/|$)`)
		model    = regexp.MustCompile(`^tracebook/(models|internal/(text|nn|numeric))(/|$)`)
		driver   = regexp.MustCompile(`^(github.com/duckdb/|go.duckdb.org/|database/)`)
		plumbing = regexp.MustCompile(`^(os|io/fs|io/ioutil|path/filepath|flag|github.com/spf13/.*|github.com/apache/arrow-go/.*|tracebook/.*)$`)
	)
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{.Name}} {{join .Imports " "}}`,
		"tracebook/...").Output()
	if err != nil || !strings.Contains(string(listing), "tracebook/internal/store store") {
		t.Fatalf("go list: %v\n%s", err, listing)
	}
	for line := range strings.Lines(string(listing)) {
		fields := strings.Fields(line)
		importer, isProgram := fields[0], fields[1] == "main"
		for _, imported := range fields[2:] {
			from, to := stage.FindStringSubmatch(importer), stage.FindStringSubmatch(imported)
			switch {
			case driver.MatchString(imported) && importer != "tracebook/internal/store":
				t.Errorf("%s imports %s: only store may import the driver", importer, imported)
			case model.MatchString(importer) && !isProgram && plumbing.MatchString(imported) && !model.MatchString(imported):
				t.Errorf("%s imports %s: a model imports no database, file or flag code", importer, imported)
			case from == nil || to == nil || from[1] == to[1]:
			case to[1] != "features" || (from[1] != "train" && from[1] != "score"):
				t.Errorf("%s imports %s: stages meet through tables", importer, imported)
			}
		}
	}
}
