package features

import (
	"testing"

	"tracebook/internal/job/jobtest"
)

func TestTablesAreRebuiltOnlyWhenTheirSourcesChange(t *testing.T) {
	j := jobtest.New(t)
	jobtest.Must(t, j.DB.Exec(t.Context(), `
		insert into logged_attempts (attempt_id, student_id, item_id, credit, position) values (1, 's', 'q', true, 1), (2, 's', 'q', false, 2);
		insert into answers (answer_id, question_id, text) values ('a', 'q', 'red cells'), ('b', 'q', 'red cells')`))
	jobtest.Must(t, Run(t.Context(), j))
	for _, night := range []struct{ change, language, rebuilt string }{
		{"select 1", "english", ""},
		{"update logged_attempts set credit = 1 - credit", "english", "attempts"},
		{"update logged_attempts set event_id = 'e'", "english", "attempts"},
		{"insert into item_concepts values ('q', 'c', null)", "english", "attempts"},
		{"update answers set text = 'white cells'", "english", "terms"},
		{"insert into corpus_paragraphs values (1, '', 'cells')", "english", "terms"},
		{"insert into script_items (script_item_number, question_id, kind, text) values (1, 'q', 'ideal', 'cells')",
			"english", "terms"},
		{"insert into ratings values ('a', null, 1, null)", "english", ""},
		{"select 1", "spanish", "terms"},
	} {
		j.Settings.Grading.Language = night.language
		jobtest.Must(t, j.DB.Exec(t.Context(), "truncate attempts; truncate term_counts;"+night.change))
		jobtest.Must(t, Run(t.Context(), j))
		rebuilt := jobtest.Select[string](t, j,
			"select concat((select max('attempts') from attempts), (select max('terms') from term_counts))")
		if rebuilt[0] != night.rebuilt {
			t.Errorf("%s, in %s: rebuilt %q, not %q", night.change, night.language, rebuilt[0], night.rebuilt)
		}
	}
}
