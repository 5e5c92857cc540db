package answers

import (
	"slices"
	"testing"

	"tracebook/internal/job/jobtest"
)

func TestAnyPartWithTheLeadingQuestionsChoosesThemAgain(t *testing.T) {
	j := jobtest.New(t)
	// Of 60 questions of up to 3,000 answers, half have a reference, and two thirds have ratings.
	jobtest.Must(t, j.DB.Exec(t.Context(), `
		insert into script_items (script_item_number, question_id, kind, text)
		select q, q, 'ideal', 'x' from range(0, 60, 2) t(q);
		insert into answers (answer_id, question_id, text)
		select q || '-' || n, q, '' from range(60) t(q), range(3000) u(n) where n <= hash(q) % 3000;
		insert into ratings (answer_id, score)
		select answer_id, 1 from answers where hash(answer_id) % 100 < question_id::integer % 3 * 20`))
	_, leading, err := Script(t.Context(), j.DB)
	jobtest.Must(t, err)
	kinds := jobtest.Select[int](t, j, "select distinct question_id::integer % 6 from leading_questions order by all")
	if !slices.Contains(kinds, 2) || !slices.Contains(kinds, 5) || slices.Contains(kinds, 0) || len(leading) > 30 {
		t.Fatalf("the leading questions are %v", leading)
	}
	for _, gone := range []int{7, 3, 2, 1} {
		jobtest.Must(t, j.DB.Exec(t.Context(),
			"delete from answers where question_id not in (from leading_questions) and hash(question_id) % $gone = 0",
			map[string]any{"gone": gone}))
		if _, again, err := Script(t.Context(), j.DB); err != nil || !slices.Equal(again, leading) {
			t.Fatalf("a part chose %v, and the whole %v (%v)", again, leading, err)
		}
	}
}

func TestAReferenceNeedsAWord(t *testing.T) {
	j := jobtest.New(t)
	jobtest.Must(t, j.DB.Exec(t.Context(), `
		insert into script_items (script_item_number, question_id, kind, text)
		values (1, 'a', 'good', 'Yes'), (2, 'b', 'ideal', '<p>?</p>'), (3, 'c', 'bad', 'No'), (4, 'd', 'aspect', '4')`))
	_, _, err := Script(t.Context(), j.DB)
	jobtest.Must(t, err)
	got := jobtest.Select[string](t, j, "from referenced_questions order by all")
	if !slices.Equal(got, []string{"a", "d"}) {
		t.Errorf("the questions with a reference are %v", got)
	}
}
