package terms

import (
	"testing"

	"tracebook/internal/job/jobtest"
)

func TestTermsOfALargeProjectAreCappedAndWaitForEnoughNewAnswers(t *testing.T) {
	j := jobtest.New(t)
	j.Settings.Grading.Language = "none"
	const addAnswers = "insert into answers (answer_id, question_id, text, row_id) select range, 'q', 'late', range from "
	for _, night := range []struct {
		change string
		texts  int
	}{
		{`insert into corpus_paragraphs
			select range, '', concat_ws(' ', 'w' || range, 'w' || range + 1, 'w' || range + 2) from range(50100);
			insert into script_items (script_item_number, question_id, kind, text)
				values (1, 'q', 'ideal', 'rare'), (2, 'q', 'good', 'rare');` +
			addAnswers + "range(0, 2)", 50104},
		{addAnswers + "range(2, 402)", 50104},
		{addAnswers + "range(402, 602)", 50704},
		{addAnswers + "range(602, 612); delete from answers where row_id = 0", 50713},
	} {
		jobtest.Must(t, j.DB.Exec(t.Context(), night.change))
		jobtest.Must(t, Build(t.Context(), j))
		made, err := Texts(t.Context(), j.DB)
		jobtest.Must(t, err)
		counts := jobtest.Select[int](t, j,
			"select unnest([count(*), count(*) filter (term in ('rare', 'late'))]) from terms")
		if made.Texts != night.texts || counts[0] != mostTerms || counts[1] != 2 {
			t.Errorf("after %s: %d texts, want %d; terms, and those of the script and answers: %v",
				night.change, made.Texts, night.texts, counts)
		}
	}
}
