package main

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// layers are the top folders. A package imports only from its own and from later ones. The embedded files come last.
var layers = []string{
	"bench", "cmd", "pipeline", "ingest", "reports", "score", "train", "features", "models", "internal", "sql", "docs",
}

// ingestLayers are the packages of ingest, in the same way.
var ingestLayers = []string{"ingesttest", "", "merge", "platform", "format", "schema", "cell"}

var (
	stageNames = []string{"ingest", "features", "train", "score", "reports"}
	model      = regexp.MustCompile(`^tracebook/(models|internal/(text|nn|numeric))(/|$)`)
	driver     = regexp.MustCompile(`^(github.com/duckdb/|go.duckdb.org/|database/)`)
	plumbing   = regexp.MustCompile(
		`^(os|io/fs|io/ioutil|path/filepath|flag|net/http|(github.com/(spf13|apache/arrow-go)|tracebook)/.*)$`)
)

// brokenRule says which rule an import breaks, if any.
func brokenRule(importer, imported string, isProgram bool) string {
	from, to := strings.Split(importer+"/", "/")[1:], strings.Split(imported+"/", "/")[1:]
	switch {
	case driver.MatchString(imported) && importer != "tracebook/internal/store":
		return "only store may import the driver"
	case model.MatchString(importer) && !isProgram && plumbing.MatchString(imported) && !model.MatchString(imported):
		return "a model imports no database, file or flag code"
	case !strings.HasPrefix(imported, "tracebook/"):
	case !slices.Contains(layers, from[0]) || slices.Index(layers, from[0]) > slices.Index(layers, to[0]):
		return "imports run downward"
	case from[0] == "ingest" && to[0] == "ingest":
		if slices.Index(ingestLayers, from[1]) > slices.Index(ingestLayers, to[1]) {
			return "imports run downward"
		}
		if from[1] == "merge" && (to[1] == "platform" || to[1] == "format") {
			return "the merge knows no platform or format"
		}
	case from[0] != to[0] && slices.Contains(stageNames, from[0]) && slices.Contains(stageNames, to[0]):
		if to[0] != "features" || (from[0] != "train" && from[0] != "score") {
			return "stages meet through tables"
		}
	}
	return ""
}

func TestImportRules(t *testing.T) {
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-f",
		`{{.ImportPath}} {{.Name}} {{join .Imports " "}}`, "tracebook/...").Output()
	if err != nil || !strings.Contains(string(listing), "tracebook/internal/store store") {
		t.Fatalf("go list: %v\n%s", err, listing)
	}
	for line := range strings.Lines(string(listing)) {
		fields := strings.Fields(line)
		for _, imported := range fields[2:] {
			if rule := brokenRule(fields[0], imported, fields[1] == "main"); rule != "" {
				t.Errorf("%s imports %s: %s", fields[0], imported, rule)
			}
		}
	}
	for _, pair := range [][2]string{
		{"internal/job", "pipeline"}, {"score", "train"}, {"ingest/merge", "ingest/platform"},
		{"ingest/cell", "ingest/schema"}, {"models/grading", "internal/store"}, {"reports/html", "features"},
	} {
		if brokenRule("tracebook/"+pair[0], "tracebook/"+pair[1], false) == "" {
			t.Errorf("%s may import %s", pair[0], pair[1])
		}
	}
}
