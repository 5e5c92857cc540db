package marts

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"tracebook/internal/config"
	"tracebook/internal/job"
	"tracebook/internal/store"
)

// viewPreviousMastery makes previous.mastery show the publication that this run will replace. It is
// empty if there is none to read, and during a forget, when that one holds what must be erased.
func viewPreviousMastery(ctx context.Context, j *job.Job) error {
	isForgetting, err := store.Row[bool](ctx, j.DB, "reports/previous:is_forgetting")
	if err != nil {
		return err
	}
	link := filepath.Join(j.Root, config.CurrentLink)
	if _, err := os.Lstat(link); !isForgetting && !errors.Is(err, fs.ErrNotExist) {
		err := viewParquet(ctx, j.DB, "previous.file", filepath.Join(link, config.ParquetDir), "mastery.parquet")
		if err == nil {
			err = j.DB.Run(ctx, "reports/previous:view")
		}
		if err == nil || ctx.Err() != nil {
			return err
		}
		j.Progress.Note("mastery_changes is empty, since the previous publication is damaged or from an earlier release")
	}
	return j.DB.Run(ctx, "reports/previous:view_nothing")
}

// viewParquet makes a view, unless it is there, of those files in a folder that match a pattern.
func viewParquet(ctx context.Context, db *store.DB, view, folder, pattern string) error {
	files := store.Literal(store.WithoutGlob(folder) + "/" + pattern)
	return db.Exec(ctx, "create view if not exists "+view+" as from read_parquet("+files+", hive_partitioning = false)")
}
