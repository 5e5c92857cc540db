package features

import (
	"slices"
	"testing"

	"tracebook/internal/job/jobtest"
	"tracebook/internal/kt"
)

func TestOnlyChosenStudentsAreCountedAndRead(t *testing.T) {
	j := jobtest.New(t)
	jobtest.Must(t, j.DB.Exec(t.Context(), `
		insert into logged_attempts (attempt_id, student_id, item_id, is_correct) select n, n::text, 'q', true from range(3) as numbers(n)`))
	jobtest.Must(t, Run(t.Context(), j))
	for _, chosen := range [][]int32{{}, {0, 1, 2}, {1}} { // none may take the counts of the one before for its own
		sequences, err := OpenSequences(t.Context(), j.DB)
		jobtest.Must(t, err)
		jobtest.Must(t, sequences.Choose(t.Context(), chosen))
		jobtest.Must(t, sequences.UseEase(t.Context(), sequences.Folds(sequences.SplitNow()), kt.Ease{}))
		var read []int32
		jobtest.Must(t, sequences.Windows(t.Context(), func(w *kt.Window) error {
			read = append(read, w.Student)
			return nil
		}))
		counted := jobtest.Select[int32](t, j, "select student_key from attempt_counts order by all")
		if !slices.Equal(read, chosen) || !slices.Equal(counted, chosen) {
			t.Errorf("of %v, %v were counted and %v read", chosen, counted, read)
		}
	}
}
