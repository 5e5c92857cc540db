package reports_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tracebook/internal/config"
	"tracebook/internal/job"
	"tracebook/internal/job/jobtest"
	"tracebook/internal/store"
	"tracebook/pipeline"
	"tracebook/reports/marts"
	"tracebook/sql"
)

// The Spark job's last step has the roster and no other input, so a summary may read nothing else of the working database.
func TestSummariesNeedOnlyTheRosterAndPublishedTables(t *testing.T) {
	files, roster := plantedTerm(), map[string]string{}
	for name, content := range files {
		if strings.HasPrefix(name, "students/") {
			roster[name] = content
		}
	}
	whole, last := newProject(t, files), newProject(t, roster)
	whole.settings.Tracing.Model = "bkt"
	whole.run(pipeline.Options{})
	last.run(pipeline.Options{Only: "ingest"})

	published, folder := filepath.Join(whole.root, config.CurrentLink, config.ParquetDir), filepath.Join(last.root, "tables")
	for _, table := range []string{
		"predictions", "mastery", "mastery_history", "mastery_growth", "grades", "grade_aspects", "answer_clusters",
		"roster", "question_concepts", "logged_classes", "concepts",
	} {
		jobtest.Must(t, os.MkdirAll(filepath.Join(folder, table), 0o700))
		jobtest.Must(t, os.Symlink(filepath.Join(published, table+".parquet"), filepath.Join(folder, table, "part.parquet")))
	}
	for _, mart := range slices.Concat(marts.SummaryRounds()...) {
		jobtest.Must(t, os.Mkdir(filepath.Join(folder, mart.Name), 0o700))
		jobtest.Must(t, pipeline.WithStore(t.Context(), last.root, last.settings, func(db *store.DB) error {
			return marts.Summarize(t.Context(), &job.Job{Settings: last.settings, DB: db}, folder, mart.Name,
				filepath.Join(folder, mart.Name, "part-00000.parquet"))
		}))
	}

	for _, mart := range sql.Marts(sql.Summary) {
		table := mart.Name
		file := filepath.Join(t.TempDir(), "summary.parquet") // whose path is no pattern
		jobtest.Must(t, os.Rename(filepath.Join(folder, table, "part-00000.parquet"), file))
		const rounded = "select regexp_replace(columns(*)::text, '(\\.\\d{9})\\d+', '\\1') from "
		got, want := whole.rows(t, rounded+store.Literal(file)), whole.rows(t, rounded+table)
		if len(want) == 0 && table != "study_groups" || !slices.Equal(got, want) { // the term has no such group
			t.Errorf("%s\n got %q\nwant %q", table, got, want)
		}
	}
}
