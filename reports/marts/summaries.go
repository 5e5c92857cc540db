package marts

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"tracebook/internal/job"
	"tracebook/sql"
)

// SummaryRounds orders the summaries so that each reads only those of earlier rounds.
func SummaryRounds() [][]sql.Mart { return inRounds(sql.Marts(sql.Summary)) }

// Summarize writes a summary to a Parquet file. The folder has a subfolder of Parquet files for each table that it reads.
func Summarize(ctx context.Context, j *job.Job, folder, table, file string) (err error) {
	summaries := sql.Marts(sql.Summary)
	i := slices.IndexFunc(summaries, func(m sql.Mart) bool { return m.Name == table })
	if i < 0 {
		return fmt.Errorf("%q is no summary", table)
	}
	if folder, err = filepath.Abs(folder); err != nil {
		return err
	}
	if err := j.DB.Exec(ctx, "attach ':memory:' as snapshot"); err != nil {
		return err
	}
	for _, read := range summaries[i].Reads {
		if err := viewParquet(ctx, j.DB, "snapshot."+read, filepath.Join(folder, read), "*.parquet"); err != nil {
			return err
		}
	}
	if err := j.DB.ToParquet(ctx, "("+sql.Text(summaries[i].Query)+")", file, params(j), everyone.slices[0]); err != nil {
		return fmt.Errorf("sql/%s: %w", summaries[i].Query, err)
	}
	return nil
}
