package ingest

import (
	"context"

	"tracebook/internal/store"
	"tracebook/sql"
)

// Up to so many slices, each scans all the rows for its own; beyond, sorting them once costs less.
const maxUnsortedSlices = 12

// sliceResults are the temporary tables to which each slice adds, and their queries over merged_logs.
var sliceResults = [][2]string{
	{"clashes", "staging/clashing_logs"},
	{"repeat_counts", "staging/repeat_counts"},
	{"duplicate_counts", "staging/duplicate_counts"},
	{"corrections", "staging/corrections"},
	{"superseded_attempts", "forget/corrected_attempts"},
	{"tagged_attempts", "staging/tagged_attempts"},
	{"added_attempts", "staging/added_attempts"},
}

// compareLogs works out what the staged logs would change.
func (l *loader) compareLogs(ctx context.Context, first store.Params) error {
	if err := l.eachMergedSlice(ctx, first, func(slice int) string {
		statements := l.temporary("view", "merged", "from merged_logs")
		for _, result := range sliceResults {
			if table, query := result[0], sql.Text(result[1]); slice == 0 {
				statements += l.temporary("table", table, query)
			} else {
				statements += "insert into " + table + " " + query + ";"
			}
		}
		return statements
	}, "student_keys"); err != nil {
		return err
	}
	return l.DB.Exec(ctx, "insert into clashes "+sql.Text("staging/retaken_quizzes"))
}

// eachMergedSlice runs statements on merged_logs, a slice of students at a time, so that a file of any
// size needs the same memory. The store is read once, and not for each slice; so are any further tables made.
func (l *loader) eachMergedSlice(ctx context.Context, params store.Params, statementsOf func(slice int) string, further ...string) error {
	statements := ""
	for _, table := range append([]string{"related_logs", "quiz_files"}, further...) {
		statements += l.temporary("table", table, sql.Text("staging/"+table))
	}
	if err := l.DB.Exec(ctx, statements); err != nil {
		return err
	}
	slices, err := l.sliceLogs(ctx)
	if err != nil {
		return err
	}
	for slice := range slices {
		statements := l.temporary("table", "merged_logs", sql.Text("staging/merged_logs")) + statementsOf(slice)
		if err := l.DB.Exec(ctx, statements+"drop table merged_logs", params, store.Params{"slice": slice}); err != nil {
			return err
		}
		l.Progress.Advance("merging logs", slice+1, slices)
	}
	return nil
}

// sliceLogs makes sliced_logs, and says how many slices it has.
func (l *loader) sliceLogs(ctx context.Context) (slices int, err error) {
	related, err := store.SelectOne[int](ctx, l.DB, "select count(*) from related_logs")
	if err != nil {
		return 0, err
	}
	slices = 1 + (l.staging.rows+related)/l.sliceRows
	kind, order := "view", ""
	if slices > maxUnsortedSlices {
		kind, order = "table", " order by slice"
	}
	return slices, l.DB.Exec(ctx, "set variable slices = $slices;"+l.temporary(kind, "sliced_logs", sql.Text("staging/sliced_logs")+order),
		store.Params{"slices": slices})
}
