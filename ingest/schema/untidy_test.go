package schema_test

import (
	"fmt"
	"strings"
	"testing"

	"tracebook/ingest/ingesttest"
)

func TestOnlyColumnsThatGroupStudentsAreStored(t *testing.T) {
	roster := "Email Address,Role,Temp Password,Parent Name,Kontakt,Medical,Locker,Has Phone,Parent Education,Ethnicity\n" +
		"kim@example.org,Teacher,,,,,,,staff room,\n"
	for i := range 12 {
		roster += fmt.Sprintf("s%d@example.org,student,plum,Le,555 010 0%d00,%s,%[1]d,yes,degree,%[4]s\n", i, i%2,
			map[int]string{3: "keeps an inhaler in her bag"}[i], "Native Hawaiian or Other Pacific Islander")
	}
	ingesttest.New(t).Write("students/r.csv", roster).Run(0, 0).Expect("select count(*) from roster", "12").
		Expect("select distinct attribute from roster_subgroups order by 1",
			"ethnicity", "has_phone", "parent_education", "role")
}

func TestACellMayListConcepts(t *testing.T) {
	items := "item\tstandard\n"
	var want []string
	for i, c := range [][2]string{
		{"12;3", "12+3"}, {"6.NS.1, 6.RP.2", "6.NS.1+6.RP.2"}, {"place value;add", "add+place value"}, {"['b', 'a']", "a+b"},
		{"['b, twice', 'a']", "a+b, twice"},
		{"Ratios; rates", ""}, {"P(A|B)", ""}, {"1,2", ""}, {"Q&amp;A", ""},
		{"Sums", ""}, {"Area", ""}, {"Sums; Area", "Area+Sums"},
	} {
		if items += fmt.Sprintf("%02d\t%s\n", i, c[0]); c[1] == "" {
			c[1] = c[0]
		}
		want = append(want, c[1])
	}
	ingesttest.New(t).Write("items/i.tsv", items).Run(0, 0).
		Expect("select string_agg(concept_id, '+' order by concept_id) from item_concepts "+
			"group by item_id order by item_id", want...)
}

func TestTimesCountedFromTheStartGiveOnlyTheOrder(t *testing.T) {
	const order = "select item_id, answered_at from logged_attempts order by position"
	ingesttest.New(t).Write("logs/a.csv", "user,item,correct,timestamp\ns,d,1,44000\ns,a,1,0\ns,b,1,70\ns,c,0,70\n").
		Run(0, 0).Expect(order, "a", "b", "c", "d")
	ingesttest.New(t).Write("logs/durations.csv", "user,item,correct,time\ns,a,1,40\ns,b,1,12\n").Run(0, 2)
	ingesttest.New(t).Write("logs/a.csv", "user,item,correct,timestamp\ns,a,1,0\ns,b,1,1772000000\n").Run(0, 1)
}

func TestFilesThatWouldLoseRowsInSilence(t *testing.T) {
	const header = "student_id,item_id,correct,answered_at\n"
	for note, file := range map[string][2]string{
		"both day-first and month-first": {"logs", header + "s,a,1,13/03/2026\ns,b,1,03/04/2026\ns,c,1,03/14/2026\n"},
		"stands above the header":        {"logs", "ann,a,1,2026-03-01\n" + header + "zoe,a,1,2026-03-01\n"},
		`no column "student_id"`:         {"students", "nr,wer,rolle\n1,Ann,student\n2,Bo,student\n"},
		"teachers or guardians":          {"students", "teacher_id,name,email\nt1,Kim,k@example.org\n"},
		"add a header":                   {"students", "ann,student\nbo,student\n"},
	} {
		ingesttest.New(t).Write(file[0]+"/a.csv", file[1]).Run(1, 0).ExpectNote(note)
	}
}

func TestTwoStrayQuotesSwallowNoRows(t *testing.T) {
	ingesttest.New(t).
		Write("logs/a.csv", "student,item,correct,typed\ns,a,1,\"so\ns,b,1,x\ns,c,0,3\"\ns,d,1,\"two\nlines\"\n").
		Run(0, 1).ExpectNote("line 2: a quotation mark").Expect(ingesttest.Counts, "4 3 0 0 1")
}

func TestAFormulasErrorIsNoID(t *testing.T) {
	ingesttest.New(t).Write("logs/a.csv", "student,skill,correct\n#N/A,a,1\ns,#REF!,1\n#7,#tag,1\n").
		Run(0, 2).Expect(ingesttest.Attempts, "#7 #tag #tag 1")
}

func TestALogThatGrowsOnlyByUnmarkedRowsIsSetAside(t *testing.T) {
	const first = "student,item,correct,time\ns,a,1,2026-03-01 10:00:01\n"
	const grown = "s,b,,2026-03-02 10:00:01\ns,c,,2026-03-02 10:00:02\ns,d,,2026-03-02 10:00:03\n"
	ingesttest.New(t).Write("logs/a.csv", first).Run(0, 0).
		Write("logs/a.csv", first+grown).Run(1, 0).Run(1, 0).ExpectNote("grown by 3").Expect(ingesttest.Attempts, "s a 1").
		Write("logs/a.csv", first+strings.ReplaceAll(grown, ",,", ",0,")).Run(0, 0).Expect(ingesttest.Counts, "4 3 1 0 0")
}
