package ingest

import (
	"strings"
	"testing"
)

func TestTemplatesLoadAsNoRows(t *testing.T) {
	p := newProject(t)
	for folder, header := range Templates() {
		p.write(folder+"/template.csv", header+"\n")
	}
	p.run(0, 0).expect("select count(*), sum(rows_read) from source_files", "6 0")
}

func TestReferenceFoldersAreMirrored(t *testing.T) {
	p := newProject(t).
		write("script/s.csv", "Question ID,Kind,Text,Max score\n1.10,Question,Why?,5\n1.10,Student question,How?\n1.10,riddle,What?,\n").
		write("items/i.tsv", "item\tskill\tskill name\n007\tc\tSums\n007\tc\tSums\n8\t.\t\n").
		write("students/r.csv", "student,class,Home Language\nann,7a,Welsh\nann,7b,Welsh\nbo,7a,\n").
		write("corpus/a.txt", "One\nline on.\n\n\nTwo.").
		write("corpus/maths/deep/b.md", "---\ntitle: x\n---\n# Sums\n\nAdd **two** [numbers](http://example.test) &amp; <b>stop</b>.\n\n- a\n- b\n").
		run(0, 1).expectNote(`data/script/s.csv, line 4: "Kind" is "riddle"; expected one of question,`)
	p.expect("from script_items", "1 1.10 question Why? 5.0", "2 1.10 student_question How?")
	p.expect("from item_concepts", "007 c Sums")
	p.expect("from roster", "ann 7a", "ann 7b", "bo 7a").expect("from roster_subgroups", "ann home_language Welsh")
	p.expect("from corpus_paragraphs", "1  One line on.", "2  Two.", "3 maths Sums Add two numbers & stop.", "4 maths a b")
	p.expect(counts, "2 2 0 0 0", "2 2 0 0 0", "3 1 1 1 0", "3 2 0 0 1", "3 3 0 0 0")

	p.remove("corpus/a.txt").remove("students").write("script/s.csv", "question_id,kind,text\n2,ideal,So.\n").run(0, 0)
	p.expect("from script_items", "1 2 ideal So.").expect("from roster").expect("from rejected_rows")
	p.expect("select paragraph_number, subcorpus from corpus_paragraphs", "1 maths", "2 maths")
}

func TestRosterNamesAreNoSubgroups(t *testing.T) {
	newProject(t).
		write("students/a.csv", "student,class,Full Name,year\nann,7a,Ann Le,7\nann,7b,,7\nbo,7a,,7\ncy,7a,Cy Old,7\n").
		write("students/b.csv", "Surname,First name,student,class\nNew,Cy,cy,7b\n,Di,di,7b\n").
		run(0, 0).
		expect("from roster", "ann 7a Ann Le", "ann 7b Ann Le", "bo 7a", "cy 7a Cy New", "cy 7b Cy New", "di 7b Di").
		expect("select distinct attribute from roster_subgroups", "year")
}

func TestClassesOfOneNameInTwoSchoolsAreBothKept(t *testing.T) {
	newProject(t).
		write("students/a.csv", "student,class,school\nann,7a,North\nann,7a,South\nbo,7a,North\nbo,7a,\ncy,7a,\nbo,,\nbo,,North\n").
		run(0, 0).
		expect("from roster", "ann 7a North", "ann 7a South", "bo 7a North", "cy 7a")
}

func TestAnswersAndRatingsAccumulate(t *testing.T) {
	const answers = "select answer_id, text from answers order by all"
	p := newProject(t).
		write("answers/a.csv", "answer_id,question_id,text\n1,q,\"two\nlines, \"\"quoted\"\"\"\n2,q,\n3,q,NULL\n").
		write("ratings/r.csv", "answer_id;score;rater\n1;2,5;x\n1;3;y\n2;;x\n3;1;\n").
		run(0, 0).expect(answers, "1 two\nlines, \"quoted\"", "2 ", "3 NULL")
	p.write("answers/a.csv", "answer_id,question_id,text\n2,q,late\n3,q,NULL\n").
		write("ratings/r.csv", "answer_id,score,rater\n1,4,x\n3,1,\n").
		run(0, 0).expect(answers, "1 two\nlines, \"quoted\"", "2 late", "3 NULL").expect(counts, "2 1 1 0 0", "2 1 1 0 0")
	p.expect("select answer_id, rater_id, score from ratings order by all", "1 x 4.0", "1 y 3.0", "3 1.0")

	p.write("answers/b.csv", "answer_id,question_id,text\n1,other,mine\n").run(1, 0).expectNote("answer_id already names")
	p.write("answers/b.csv", "answer_id,question_id,answered_at,text\n9,q,my secret,answer\n").run(0, 1)
	if strings.Contains(p.notes[0], "secret") {
		t.Errorf("a note quotes an answer: %s", p.notes[0])
	}
}

func TestFactsAccumulate(t *testing.T) {
	const header, first, second = "student_id,item_id,correct,answered_at\n", "s,a,1,2026-03-01 10:00:00\n", "s,b,1,2026-03-02 10:00:00\n"
	p := newProject(t).write("logs/export.csv", header+first+second).run(0, 0)
	p.RunID++
	p.run(0, 0).expect("select run_id from source_files", "1")
	p.write("logs/export.csv", header+"s,b,0,2026-03-02T11:00:00+01:00\ns,c,1,2026-03-03 10:00:00\n").run(0, 0).
		expect(attempts, "s a 1", "s b 0", "s c 1").expect("select credit = 1 from corrected_attempts", "true")
	p.write("logs/old/copy.csv", header+first+second).remove("logs/export.csv").run(0, 0).
		expect(attempts, "s a 1", "s b 0", "s c 1").expect(counts, "2 2 0 0 0", "2 0 2 0 0").
		expect("select is_present from source_files", "false", "true")

	p.Settings.Timezone = "Asia/Tokyo"
	p.write("logs/export.csv", header+first).run(1, 0).expectNote("earlier logs were read in UTC")
}

func TestABrokenScriptKeepsItsQuestionsUntilMended(t *testing.T) {
	const header, stored = "question_id,kind,text\n", "select string_agg(text, ' ' order by script_item_number) from script_items"
	p := newProject(t).write("script/a.csv", header+"1,ideal,one\n").write("script/b.csv", header+"2,ideal,two\n").run(0, 0)
	p.write("script/a.csv", "question,oops\n1,one\n").write("script/b.csv", header+"2,ideal,TWO\n").run(1, 0).expect(stored, "one TWO")
	p.write("script/a.csv", header+"3,ideal,three\n").run(0, 0).expect(stored, "three TWO")
}
