package main

import (
	"archive/zip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tracebook/internal/job/jobtest"
)

// The archive is a project as release 274099e left it after two nights. The second brought remark.csv, which raises
// bob's 3 of 10 to 7. gone.csv, which gave cy 8 of 10 and then full marks, has been removed since.
func TestAProjectOfTheLastReleaseOpensWhole(t *testing.T) {
	archive, err := zip.OpenReader("testdata/project-274099e.zip")
	jobtest.Must(t, err)
	defer archive.Close()
	root := t.TempDir()
	jobtest.Must(t, os.CopyFS(root, archive))
	expect := func(query, want string) {
		t.Helper()
		if _, got, _ := strings.Cut(strings.TrimSpace(tracebook(t, "-C", root, "query", "--format", "csv", query)),
			"\n"); got != want {
			t.Errorf("%s\n got %s\nwant %s", query, got, want)
		}
	}
	credits := func(student string) string {
		return "select string_agg(credit, ' ' order by attempt_number) from predictions where student_id = '" + student + "'"
	}

	tracebook(t, "-C", root, "forget", "--student", "nobody") // any first command finishes the upgrade
	expect(credits("ann"), "0.9 1.0")
	tracebook(t, "-C", root, "run", "--no-train")
	expect(credits("ann"), "0.9 1.0")
	expect(credits("bob"), "0.7 0.5")
	expect(credits("cy"), "0.0 1.0")
	expect(credits("ed@example.org"), "0.5 0.0")
	expect("select bool_and(abs(p_correct - [0.4111, 0.5465, 0.4121, 0.5365][attempt_number]) < 1e-4) from "+
		"predictions where student_id = 'di'", "true")
	expect("select string_agg(task || model_id, ' ') from models where is_in_use", "tracing1 grading2 mastery3")
	expect("select marked_answers from mastery where concept_id = 'density'", "1")

	// A file that comes back gives its credit, and is no clash.
	jobtest.Must(t, os.WriteFile(filepath.Join(root, "data/logs/back.csv"),
		[]byte("student_id,item_id,concept_id,score,max_score,date\ncy,q1,ratios,8,10,2026-03-02\n"), 0o600))
	tracebook(t, "-C", root, "run")
	expect(credits("cy"), "0.8 1.0")

	tracebook(t, "-C", root, "forget", "--file", "data/logs/remark.csv")
	expect(credits("bob"), "0.3 0.5")
	tracebook(t, "-C", root, "models", "import", filepath.Join(root, "space.models"))
}
