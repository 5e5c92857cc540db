package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tracebook/docs"
	"tracebook/internal/config"
)

// A finding is a value that the rows of a question's query must give, when they are named answer.
type finding struct{ query, want string }

// plantedFindings follow ABOUT-THIS-DEMO.txt, by question. Those that rest on the model leave room
// for it to differ with the CPU and the number of threads.
var plantedFindings = [][]finding{
	1: {
		{"select concept_id || ' ' || level || ' ' || evidence from answer limit 1", "conduction struggling both"},
		{"select count(*) || ' ' || count(answer_share) from answer", "12 6"},
	},
	2: {{"select string_agg(class_id || ' ' || concept_id) from answer", "2B acceleration"}},
	3: {
		{`select count(*) from answer where (student_id, concept_id) in
			(('S020', 'series-circuits'), ('S058', 'balanced-forces'), ('S131', 'current'), ('S190', 'density'))`, "4"},
		{"select mode(concept_id) from answer", "resistance"},
		{"select count(*) < (select count(*) / 15 from mastery) from answer", "true"},
	},
	4: {{`select count(*) >= 6
			from (select concept_id, unnest(string_split(students, ' ')) as id from (from answer limit 15))
		where concept_id = 'conduction' and id in ('S003', 'S006', 'S011', 'S017')
			or concept_id = 'particles' and id in ('S150', 'S154', 'S159', 'S163')`, "true"}},
	5: {
		{"select string_agg(concept_id, ' ' order by concept_id) from answer", "current resistance series-circuits"},
		{"select min(growth) filter (concept_id <> 'resistance') >= 0.05 and arg_min(concept_id, growth) = " +
			"'resistance' from answer", "true"},
	},
	6: {
		{"select string_agg(cause, ' ' order by cause) from answer where cause <> 'revised_data'",
			"new_model new_work new_work_and_model"},
		{"select moved_by_work > 0 and moved_by_model > 0 from answer where cause = 'new_work_and_model'", "true"},
		{"select moved_by_work = 0 and moved_by_model > 0 from answer where cause = 'new_model'", "true"},
	},
	7: {{"select string_agg(concept_id || ' ' || days_idle) from answer", "temperature 42"}},
	8: {{
		"select string_agg(student_id || ' ' || evidence, ' ' order by student_id) from answer",
		"S023 none S024 too_little S088 none S140 too_little S201 none",
	}},
	9: {
		{"select max(mean_mastery) filter (subgroup = 'yes') - max(mean_mastery) filter (subgroup = 'no') > 0.06 " +
			"from answer", "true"},
		{"select max(mean_mastery) - min(mean_mastery) < 0.05 from answer where attribute = 'school_id'", "true"},
		{"select string_agg(subgroup, ' ' order by subgroup) from answer where is_suppressed and students is null",
			"(others)"},
		{"select min(students) >= 10 and count_if(subgroup = 'taxi') = 0 from answer", "true"},
	},
	10: {
		{"select string_agg(concept_id) from answer where is_flat", "resistance"},
		{"select string_agg(concept_id) from answer where is_overpractised", "speed"},
	},
	11: {{
		"select string_agg(item_id || ' ' || is_suspect, ' ' order by item_id) from answer",
		"current-07 true density-03 true",
	}},
	12: {
		{"select message like 'Yes%' from answer where check_name = 'overall'", "true"},
		{"select string_agg(check_name) from answer where check_name <> 'overall'", "grading"},
	},
}

func TestDemo(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "sample")
	first := tracebook(t, "demo", folder)
	expect := func(t *testing.T, query, want string) {
		t.Helper()
		_, got, _ := strings.Cut(strings.TrimSpace(tracebook(t, "-C", folder, "query", "--format", "csv", query)), "\n")
		if got != want {
			t.Errorf("%s\n got %s\nwant %s", query, got, want)
		}
	}

	questions := docs.Questions()
	if len(questions) != len(plantedFindings)-1 {
		t.Fatalf("docs/reference/queries.md has %d questions", len(questions))
	}
	for i, question := range questions {
		t.Run(question.Title, func(t *testing.T) {
			for _, planted := range plantedFindings[i+1] {
				expect(t, "with answer as ("+question.Query+") "+planted.query, planted.want)
			}
			_, printed, _ := strings.Cut(first, question.Title+":\n\n")
			table, _, _ := strings.Cut(printed, "\n\n")
			if rows := strings.Count(table, "\n") - 1; rows < 1 || rows > wholeAnswerRows {
				t.Errorf("the demo printed %d rows:\n%s", rows, table)
			}
		})
	}

	t.Run("tables are filled", func(t *testing.T) {
		// Nothing goes wrong, and no question has the ten rated students that a subgroup needs.
		expect(t, `select string_agg(table_name, ' ' order by table_name) from duckdb_tables
			where estimated_size = 0 and comment not like '%tracebook evaluate%'`,
			"forecast_accuracy forecast_results logged_classes rejected_rows run_warnings")
		expect(t, "select arg_max(concept_name, struggling_students) from needs_by_school where school_id = 'school-2'",
			"Acceleration")
	})

	t.Run("the models learn", func(t *testing.T) {
		expect(t, "select corr(p_correct, is_correct::int) > 0.2 from predictions where split = 'validation'", "true")
		expect(t, "select corr(predicted_score, human_score) > 0.5 from grades", "true")
	})

	t.Run("it says where the report is", func(t *testing.T) {
		path := filepath.Join(folder, config.CurrentLink, config.ReportFile)
		if report, err := os.ReadFile(path); !strings.Contains(first, path) ||
			!strings.Contains(string(report), "Balanced forces") {
			t.Errorf("%v\n%s", err, first)
		}
	})

	t.Run("a second demo gives the same answers", func(t *testing.T) {
		_, want, _ := strings.Cut(first, questions[0].Title)
		if _, got, _ := strings.Cut(tracebook(t, "demo", folder), questions[0].Title); got != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
	})
}

// tracebook runs the program, which TestMain puts on the path, and returns its standard output.
func tracebook(t *testing.T, args ...string) string {
	t.Helper()
	var problems strings.Builder
	command := exec.CommandContext(t.Context(), "tracebook", args...)
	command.Stderr = &problems
	output, err := command.Output()
	if err != nil {
		t.Fatalf("tracebook %q: %v\n%s", args, err, problems.String())
	}
	return string(output)
}
