package score

import (
	"slices"
	"testing"

	"tracebook/internal/job/jobtest"
)

func TestFindingsAreRenewedOnlyForAChangedQuestion(t *testing.T) {
	j := gradesJob(t, [3]string{"a", "one", "zebras gallop"}, [3]string{"b", "two", "otters swim"})
	jobtest.Must(t, j.DB.Exec(t.Context(),
		"insert into corpus_paragraphs values (1000, '', repeat('the of and ', 20000))")) // fixes the function words
	night := func() []string {
		gradesNight(t, j, true)
		jobtest.Must(t, updateFindings(t.Context(), j))
		return jobtest.Select[string](t, j,
			"select concat_ws(' ', answer_id, cluster_number, wording_flags) from answer_findings order by answer_id")
	}
	night()
	jobtest.Must(t, j.DB.Exec(t.Context(), "update answer_findings set wording_flags = 'kept'"))
	addGradesAnswers(t, j, [3]string{"c", "two", "otters swim"})
	if got, want := night(), []string{"a kept", "b 1", "c 1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
