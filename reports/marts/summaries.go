package marts

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"tracebook/internal/job"
	"tracebook/sql"
)

// Summarize adds the marts that are summaries to a folder, which has a subfolder of Parquet files for each table that
// they read.
func Summarize(ctx context.Context, j *job.Job, folder string) error {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	if err := j.DB.Exec(ctx, "attach ':memory:' as snapshot"); err != nil {
		return err
	}
	for _, mart := range slices.Concat(inRounds(sql.Marts(sql.Summary))...) {
		for _, table := range mart.Reads {
			if err := viewParquet(ctx, j.DB, "snapshot."+table, filepath.Join(folder, table), "*.parquet"); err != nil {
				return err
			}
		}
		if err := os.Mkdir(filepath.Join(folder, mart.Name), 0o700); err != nil {
			return err
		}
		file := filepath.Join(folder, mart.Name, "part-00000.parquet")
		if err := j.DB.ToParquet(ctx, "("+sql.Text(mart.Query)+")", file, params(j), everyone.slices[0]); err != nil {
			return fmt.Errorf("sql/%s: %w", mart.Query, err)
		}
	}
	return nil
}
