package reports

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"tracebook/internal/job"
	"tracebook/internal/store"
	"tracebook/sql"
)

// Summaries are the tables that look across students or questions, or at both practice and answers. Of the
// working database they read only the roster. Each stands after those that it reads.
var Summaries = []string{
	"student_knowledge", "stale_skills", "class_concepts", "study_groups", "roster_evidence",
	"group_comparison", "item_quality", "learning_curves", "concept_practice", "review_queue",
}

// Summarize adds the Summaries to a folder that has a subfolder of Parquet files for each table that they read.
func Summarize(ctx context.Context, j *job.Job, folder string) error {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	if err := j.DB.Exec(ctx, "attach ':memory:' as snapshot"); err != nil {
		return err
	}
	for _, table := range Summaries {
		for _, mart := range sql.MartsRead("marts/" + table) {
			if err := viewParts(ctx, j.DB, folder, filepath.Base(mart)); err != nil {
				return err
			}
		}
		if err := os.Mkdir(filepath.Join(folder, table), 0o700); err != nil {
			return err
		}
		file := store.Literal(filepath.Join(folder, table, "part-00000.parquet"))
		if err := j.DB.Exec(ctx, "copy ("+sql.Text("marts/"+table)+") to "+file+" (format parquet)", martParams(j)); err != nil {
			return fmt.Errorf("sql/marts/%s.sql: %w", table, err)
		}
	}
	return nil
}

func viewParts(ctx context.Context, db *store.DB, folder, table string) error {
	files := readParquet(filepath.Join(folder, table), "*.parquet")
	return db.Exec(ctx, "create view if not exists snapshot."+store.Identifier(table)+" as from "+files)
}
