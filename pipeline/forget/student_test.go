package forget_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"tracebook/ingest"
	"tracebook/internal/config"
	"tracebook/internal/job/jobtest"
	"tracebook/internal/store"
	"tracebook/pipeline"
	"tracebook/pipeline/forget"
	"tracebook/sql"
)

const (
	student, theirAnswer, theirWord = "qzx\u00e9vik", "answerjq9", "xylograph"
	theirName                       = "Wqyzzle"

	logHeader    = "student_id,item_id,correct,answered_at\n"
	answerHeader = "answer_id,question_id,student_id,text\n"
)

func school(t *testing.T) (root string) {
	root = t.TempDir()
	log := logHeader
	for i, id := range []string{"ann", "bob", student} {
		for day := 1; day <= 4; day++ {
			log += fmt.Sprintf("%s,i%d,%d,2026-03-0%d 10:00:00\n", id, day%2, (i+day)%2, day)
		}
	}
	write(t, root, "logs/a.csv", log+student+",i1,perhaps,2026-03-09 10:00:00\nann,i1,"+student+",2026-03-09 10:00:00\n")
	write(t, root, "students/roster.csv", "student_id,class_id,year,name\nann,c,7,Ann\n"+student+",c,8,"+theirName+"\n")
	write(t, root, "script/script.csv", "question_id,kind,text\nq,question,Why do things fall?\n"+
		"q,ideal,Gravity pulls things down.\n")
	write(t, root, "answers/a.csv", answerHeader+"a1,q,ann,Gravity pulls them.\na2,q,bob,They are heavy things.\n"+
		theirAnswer+",q,"+student+",A "+theirWord+" pulls things down.\nx"+theirAnswer+",q,"+student+",The "+theirWord+
		" is heavy.\n")
	write(t, root, "ratings/a.csv", "answer_id,score\na1,1\n"+theirAnswer+",0\n")
	run(t, root, pipeline.Nightly(pipeline.Options{}))
	return root
}

func expectGone(t *testing.T, root string) {
	t.Helper()
	for _, word := range []string{student, theirName, theirAnswer, theirWord} {
		if files := holders(t, root, word); len(files) > 0 {
			t.Errorf("%q is still in %v", word, files)
		}
	}
	expectStored(t, root, `select concat_ws(' ', (select count(*) from attempt_scores), `+
		`(select count(*) from graded_answers),
		(select count(*) from ratings), (select count(*) from roster), (select count(*) from unfinished_forgets))`,
		"8 2 1 1 0")
}

func TestStudentLeavesNoByteAndStaysOut(t *testing.T) {
	root := school(t)
	write(t, root, "logs/b.csv", logHeader+student+",i1,0,2026-03-01 10:00:00\n")
	write(t, root, "answers/b.csv", answerHeader+theirAnswer+",q,"+student+",One "+theirWord+" falls down.\n")
	write(t, root, "answers/q/"+student+".txt", "Every "+theirWord+" falls.")
	run(t, root, pipeline.Nightly(pipeline.Options{NoTrain: true}))
	for word, file := range map[string]string{student: "predictions.parquet", theirName: "roster.parquet",
		theirWord: config.CourseFile, theirAnswer: "store.duckdb"} {
		if files := holders(t, root, word); !slices.Contains(files, file) {
			t.Fatalf("the search finds %q only in %v", word, files)
		}
	}

	run(t, root, forgetting(ingest.StudentID(" qzxe\u0301vik"), func(e forget.Erasure) error {
		got := fmt.Sprint(e.Attempts, e.Answers)
		for _, m := range e.Mentions {
			got += fmt.Sprint(" ", m.Path, len(m.Lines))
		}
		if want := "4 3 data/students/roster.csv1 data/logs/a.csv5 data/logs/b.csv1 data/answers/a.csv2 " +
			"data/answers/b.csv1 data/answers/q/" + student + ".txt1 data/ratings/a.csv1"; got != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
		return nil
	}))
	expectGone(t, root)
	expectStored(t, root, "select count(*)::text from attempt_rows", "0")

	write(t, root, "logs/c.csv", logHeader+student+",i1,0,2026-04-01 10:00:00\n"+student+",i1,perhaps,2026-04-02 10:00:00\n")
	write(t, root, "answers/c.csv", answerHeader+"new"+theirAnswer+",q,"+student+","+theirWord+"\n"+theirAnswer+",q,,"+
		theirWord+"\n")
	write(t, root, "ratings/c.csv", "answer_id,score\nnew"+theirAnswer+",1\n"+theirAnswer+",1\n")
	write(t, root, "answers/r/"+student+".txt", theirWord)
	write(t, root, "students/c.csv", "student_id,class_id\n"+student+",d\n"+student+",e\n")
	run(t, root, pipeline.Nightly(pipeline.Options{}))
	expectGone(t, root)
	expectStored(t, root, "select distinct rows_read || ' ' || rows_skipped from deliveries where path like "+
		"'%/c.csv'", "2 2")
	expectStored(t, root, "select run_id || ' ' || is_present from deliveries where path like '%/forgotten-%.txt' "+
		"order by 1", "2 true", "4 true")
	expectStored(t, root, "select string_agg(run_id::text, ' ' order by run_id) from runs where status = 'published'",
		"1 2 3 4")
}

func TestAnyRunFinishesAForgetThatWasCutShort(t *testing.T) {
	root, errCut := school(t), errors.New("cut short")
	if err := tryRun(t.Context(), root, forgetting(student, func(forget.Erasure) error { return errCut })); !errors.Is(err,
		errCut) {
		t.Fatal(err)
	}
	jobtest.Must(t, os.WriteFile(filepath.Join(root, config.StoreFile+".fresh"), []byte("half a copy"), 0o600))
	jobtest.Must(t, os.WriteFile(filepath.Join(root, config.StoreFile+".fresh.wal"), []byte(student), 0o600))
	run(t, root, pipeline.Nightly(pipeline.Options{NoTrain: true}))
	expectGone(t, root)
}

// A column that looks personal must be declared in sql/forget/personal_columns.sql, or be known here to hold nothing of
// a student's. What is declared must exist, and personal text must be in rows that forget deletes.
func TestEveryPersonalColumnIsDeclared(t *testing.T) {
	db, err := store.Open(t.Context(), filepath.Join(school(t), config.StoreFile), 1)
	jobtest.Must(t, err)
	defer db.Close()
	jobtest.Must(t, db.Exec(t.Context(), "create table added (student_id text, like_answer_id text, first_name text)"))
	const listed = "select table_name || '.' || column_name from "
	with := "with declared as (" + sql.Text("forget/personal_columns") + "), " +
		"stored as (from duckdb_columns() semi join duckdb_tables() using (table_oid)) "

	expect(t, db, with+listed+`stored anti join declared using (table_name, column_name)
		where regexp_matches(column_name, '(student|learner|pupil|answer|email|passage)(_|$)|(^|_)(name|text)$')
			and not regexp_matches(column_name, '(concept_name|learner_share)$')
		order by all`,
		"added.first_name", "added.like_answer_id", "added.student_id",
		"corpus_paragraphs.text", "graded_aspects.aspect_text", "models.name", "reported_questions.text",
		"script_items.text", "table_rows.table_name")
	expect(t, db, with+listed+"declared anti join stored using (table_name, column_name)")
	expect(t, db, with+listed+`declared
		where holds not in ('student', 'answer', 'student number', 'rater', 'message', 'path', 'learned')
			and (holds <> 'text'
				or table_name not in (select table_name from declared where holds in ('student', 'answer')))`)
}
