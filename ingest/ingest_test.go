package ingest_test

import (
	"fmt"
	"testing"

	"tracebook/ingest"
	"tracebook/ingest/ingesttest"
)

func TestTemplatesLoadAsNoRows(t *testing.T) {
	p := ingesttest.New(t)
	for folder, header := range ingest.Templates() {
		p.Write(folder+"/template.csv", header+"\n")
	}
	p.Run(0, 0).Expect("select count(*), sum(rows_read) from source_files", "8 0")
}

func TestReferenceFoldersAreMirrored(t *testing.T) {
	p := ingesttest.New(t).
		Write("script/s.csv", "Question ID,Kind,Text,Max score\n1.10,Question,Why?,5\n1.10,Student question,How?\n"+
			"1.10,riddle,What?,\n").
		Write("items/i.tsv", "item\tskill\tskill name\n007\tc\tSums\n007\tc\tSums\n8\t.\t\n").
		Write("students/r.csv", "student,class,Home Language\nann,7a,Welsh\nann,7b,Welsh\nbo,7a,\n").
		Write("corpus/a.txt", "One\nline on.\n\n\nTwo.").
		Write("corpus/maths/deep/b.md", "---\ntitle: x\n---\n# Sums\n\n"+
			"Add **two** [numbers](http://example.test) &amp; <b>stop</b>.\n\n- a\n- b\n").
		Run(0, 1).ExpectNote(`data/script/s.csv, line 4: "Kind" is "riddle"; expected one of question,`)
	p.Expect("select * exclude (is_reported) from script_items",
		"1 1.10 question Why? 5.0", "2 1.10 student_question How?")
	p.Expect("from item_concepts", "007 c Sums")
	p.Expect("from roster", "ann 7a", "ann 7b", "bo 7a").Expect("from roster_subgroups", "ann home_language Welsh")
	p.Expect("from corpus_paragraphs", "1  One line on.", "2  Two.", "3 maths Sums Add two numbers & stop.", "4 maths a b")
	p.Expect(ingesttest.Counts, "2 2 0 0 0", "2 2 0 0 0", "3 1 1 1 0", "3 2 0 0 1", "3 3 0 0 0")

	p.Remove("corpus/a.txt").Remove("students").Write("script/s.csv", "question_id,kind,text\n2,ideal,So.\n").Run(0, 0)
	p.Expect("select * exclude (is_reported) from script_items",
		"1 2 ideal So.").Expect("from roster").Expect("from rejected_rows")
	p.Expect("select paragraph_number, subcorpus from corpus_paragraphs", "1 maths", "2 maths")
}

func TestThousandsOfFilesShareABatch(t *testing.T) {
	p := ingesttest.New(t)
	for i := range 2100 { // more than one of DuckDB's vectors holds
		p.Write(fmt.Sprintf("answers/q/s%d.txt", i), "So.")
	}
	p.Run(0, 0).Expect("select count(*), sum(rows_loaded) from source_files", "2100 2100")
}
