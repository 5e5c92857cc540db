package reports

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

const previousMasteryView = `
	create or replace view previous.mastery as
	select
		student_id::text as student_id, concept_id::text as concept_id, mastery::double as mastery, level::text as level,
		attempts::integer as attempts, marked_answers::integer as marked_answers, mean_credit::double as mean_credit,
		faded_by::double as faded_by, as_of::date as as_of,
		last_answered_at::timestamptz as last_answered_at, model_id::integer as model_id
	from `

// previousPublicationView has a row if there is any mastery to compare with, whichever slice is being made.
const previousPublicationView = `; create or replace view previous.publication as from previous.mastery limit 1;`

const noMastery = `(values (null, null, null, null, null, null, null, null, null, null, null))
	as nothing(student_id, concept_id, mastery, level, attempts, marked_answers, mean_credit, faded_by, as_of, last_answered_at, model_id) where false`

// viewPreviousMastery makes previous.mastery show the publication that this run will replace. It is
// empty if there is none to read, and during a forget, when that one holds what must be erased.
func viewPreviousMastery(ctx context.Context, j *job.Job) error {
	isForgetting, err := store.SelectOne[bool](ctx, j.DB, "select count(*) > 0 from unfinished_forgets")
	if err != nil {
		return err
	}
	link := filepath.Join(j.Root, config.CurrentLink)
	if _, err := os.Lstat(link); !isForgetting && !errors.Is(err, fs.ErrNotExist) {
		file := readParquet(filepath.Join(link, config.ParquetDir), "mastery.parquet")
		// Every value is read once, so that damage shows here and not in a mart.
		err := j.DB.Exec(ctx, previousMasteryView+file+previousPublicationView+
			"select bit_xor(hash(*columns(*))) from previous.mastery")
		if err == nil || ctx.Err() != nil {
			return err
		}
		j.Progress.Note("mastery_changes is empty, since the previous publication is damaged or from an earlier release")
	}
	return j.DB.Exec(ctx, previousMasteryView+noMastery+previousPublicationView)
}
