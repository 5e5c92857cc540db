package merge_test

import (
	"strings"
	"testing"

	"tracebook/ingest/ingesttest"
)

func TestRosterNamesAreNoSubgroups(t *testing.T) {
	ingesttest.New(t).
		Write("students/a.csv", "student,class,Full Name,year\nann,7a,Ann Le,7\nann,7b,,7\nbo,7a,,7\ncy,7a,Cy Old,7\n").
		Write("students/b.csv", "Surname,First name,student,class\nNew,Cy,cy,7b\n,Di,di,7b\n").
		Run(0, 0).
		Expect("from roster", "ann 7a Ann Le", "ann 7b Ann Le", "bo 7a", "cy 7a Cy New", "cy 7b Cy New", "di 7b Di").
		Expect("select distinct attribute from roster_subgroups", "year")
}

func TestClassesOfOneNameInTwoSchoolsAreBothKept(t *testing.T) {
	ingesttest.New(t).
		Write("students/a.csv", "student,class,school\nann,7a,North\nann,7a,South\nbo,7a,North\nbo,7a,\ncy,7a,\nbo,,\n"+
			"bo,,North\n").
		Run(0, 0).
		Expect("from roster", "ann 7a North", "ann 7a South", "bo 7a North", "cy 7a")
}

func TestAnswersAndRatingsAccumulate(t *testing.T) {
	const answers = "select answer_id, text from answers order by all"
	p := ingesttest.New(t).
		Write("answers/a.csv", "answer_id,question_id,text\n1,q,\"two\nlines, \"\"quoted\"\"\"\n2,q,\n3,q,NULL\n").
		Write("ratings/r.csv", "answer_id;score;rater\n1;2,5;x\n1;3;y\n2;;x\n3;1;\n").
		Run(0, 0).Expect(answers, "1 two\nlines, \"quoted\"", "2 ", "3 NULL")
	p.Write("answers/a.csv", "answer_id,question_id,text\n2,q,late\n3,q,NULL\n").
		Write("ratings/r.csv", "answer_id,score,rater\n1,4,x\n3,1,\n").
		Run(0, 0).Expect(answers, "1 two\nlines, \"quoted\"", "2 late", "3 NULL").
		Expect(ingesttest.Counts, "2 1 1 0 0", "2 1 1 0 0")
	p.Expect("select answer_id, rater_id, score from ratings order by all", "1 x 4.0", "1 y 3.0", "3 1.0")

	p.Write("answers/b.csv", "answer_id,question_id,text\n1,other,mine\n").Run(1, 0).ExpectNote("answer_id already names")
	p.Write("answers/b.csv", "answer_id,question_id,answered_at,text\n8,other,,mine\n9,q,my secret,answer\n").Run(0, 1)
	if strings.Contains(p.Notes[0], "secret") {
		t.Errorf("a note quotes an answer: %s", p.Notes[0])
	}
}

func TestFactsAccumulate(t *testing.T) {
	const header, first, second = "student_id,item_id,correct,answered_at\n", "s,a,1,2026-03-01 10:00:00\n",
		"s,b,1,2026-03-02 10:00:00\n"
	p := ingesttest.New(t).Write("logs/export.csv", header+first+second).Run(0, 0)
	p.RunID++
	p.Run(0, 0).Expect("select run_id from source_files", "1")
	p.Write("logs/export.csv", header+"s,b,0,2026-03-02T11:00:00+01:00\ns,c,1,2026-03-03 10:00:00\n").Run(0, 0).
		Expect(ingesttest.Attempts, "s a 1", "s b 0", "s c 1")
	p.Write("logs/old/copy.csv", header+first+second).Remove("logs/export.csv").Run(0, 0).
		Expect(ingesttest.Attempts, "s a 1", "s b 0", "s c 1").Expect(ingesttest.Counts, "2 2 0 0 0", "2 0 2 0 0").
		Expect("select is_present from source_files", "false", "true")
}

func TestABrokenScriptKeepsItsQuestionsUntilMended(t *testing.T) {
	const header, stored = "question_id,kind,text\n",
		"select string_agg(text, ' ' order by script_item_number) from script_items"
	p := ingesttest.New(t).Write("script/a.csv", header+"1,ideal,one\n").Write("script/b.csv", header+"2,ideal,two\n").
		Run(0, 0)
	p.Write("script/a.csv", "question,oops\n1,one\n").Write("script/b.csv", header+"2,ideal,TWO\n").Run(1, 0).
		Expect(stored, "one TWO")
	p.Write("script/a.csv", header+"3,ideal,three\n").Run(0, 0).Expect(stored, "three TWO")
}

func TestTwoScoresNeedRaters(t *testing.T) {
	p := ingesttest.New(t).Write("answers/a.csv", "answer_id,question_id,text\n1,q,So.\n").
		Write("ratings/r.csv", "answer_id,score\n1,2\n1,3\n").Run(1, 0).
		ExpectNote("line 3: this answer has two scores")
	p.Write("ratings/r.csv", "answer_id,score\n1,2\n1,2\n").Write("ratings/s.csv", "answer_id,score\n1,3\n").
		Run(0, 0).Expect("select score from ratings", "3.0")
}
