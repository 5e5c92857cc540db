package marts

import (
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"tracebook/internal/job/jobtest"
	"tracebook/internal/store"
)

func TestAnUpdatedParquetFileHasTheTablesRowsInOrder(t *testing.T) {
	defer func(rows int64) { FullRowGroup = rows }(FullRowGroup)
	FullRowGroup = 1000
	jobtest.Must(t, flag.Set("rapid.seed", "1"))
	jobtest.Must(t, flag.Set("rapid.checks", "10"))
	rapid.Check(t, func(r *rapid.T) {
		ctx, folder := t.Context(), t.TempDir()
		db, err := store.Open(ctx, "", 2)
		jobtest.Must(t, err)
		defer db.Close()
		const rows = `select 's' || i // 100 as student_id, i, if(i % 7 = 0, null, random()) as p, to_timestamp(i) as at
			from range($from::bigint, $to::bigint) as numbers (i)`
		file, size := filepath.Join(folder, "0.parquet"), rapid.SampledFrom([]int{0, 30_000, 30_800}).Draw(r, "size")
		jobtest.Must(t, db.Exec(ctx, "create table facts as "+rows+"; copy (select try(columns(*)) from facts) to "+
			store.Literal(file)+" (row_group_size 2048)", store.Params{"from": 0, "to": size}))
		for night := 1; night <= 3; night++ {
			added := rapid.SampledFrom([]int{0, 5, 3000}).Draw(r, "added")
			jobtest.Must(t, db.Exec(ctx, "create or replace temp table replaced_students (student_id text);"+
				"create or replace temp table added_rows as "+rows, store.Params{"from": size, "to": size + added}))
			for _, student := range rapid.SliceOfN(rapid.IntRange(0, 340), 0, 4).Draw(r, "replaced") {
				jobtest.Must(t, db.Exec(ctx, fmt.Sprintf("insert into replaced_students values ('s%d')", student)))
			}
			jobtest.Must(t, db.Exec(ctx,
				"delete from facts where student_id in (from replaced_students); insert into facts from added_rows"))
			next := filepath.Join(folder, fmt.Sprint(night, ".parquet"))
			jobtest.Must(t, updateParquet(ctx, db, "facts", file, next))
			want, err := store.Select[string](ctx, db, "select facts::text from facts")
			got, unread := store.Select[string](ctx, db, "select copied::text from "+store.Literal(next)+" as copied")
			if err := errors.Join(err, unread); err != nil || !slices.Equal(got, want) {
				r.Fatalf("night %d: the file differs from the table: %v", night, err)
			}
			file, size = next, size+added
		}
	})
}
