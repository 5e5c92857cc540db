package merge_test

import (
	"testing"

	"tracebook/ingest/ingesttest"
)

func TestStudentsAreNeitherMergedNorDoubled(t *testing.T) {
	const (
		twoNames = "1,north,7a,Ann Le/1,south,8b,Bo Le"
		both     = "1,north,7a,Ann Le/1,south,8b,\"LE, Ann\""
	)
	for _, c := range []struct {
		name, roster, nights string
		setAside             int
		note, students       string
	}{
		{"zeros stripped", "", "a.csv:007,,q,1,@1|b.csv:7,,q,1,@1", 1, "other zeros", "007 1"},
		{"in the same file", "", "a.csv:007,,q,1,@1|a.csv:7,,q,1,@1", 1, "other zeros", "007 1"},
		{"on a new day", "", "a.csv:007,,q,1,#1&b.csv:7,,r,1,#2", 1, "compare data/logs/a.csv, line 2", "007 1"},
		{"zeros restored", "", "a.csv:7,,q,1,@1|b.csv:007,,q,1,@1", 1, "other zeros", "7 1"},
		{"a decimal point", "", "a.csv:7,,q,1,@1|b.csv:7.0,,q,1,@1", 1, "other zeros", "7 1"},
		{"an item's zeros", "", "a.csv:s,,01,1,@1|b.csv:s,,1,1,@1", 1, "zeros in its item_id", "s 1"},
		{"two items of one file", "", "a.csv:s,,01,1,#1|b.csv:s,,1,1,#1/s,,01,1,#1", 0, "", "s 2"},
		{"a second roster", "007,,,&s.csv:7,,,", "a.csv:007,,q,1,@1|b.csv:7,,q,1,@1", 2, "another roster has", "007 1"},
		{"of other students", "007,,,Ann&s.csv:7,,,Bo", "a.csv:007,,q,1,@1|b.csv:7,,q,1,@1", 0, "", "007 1, 7 1"},
		{"no names", "1,north,,/1,south,,", "a.csv:1,,q,1,@1&b.csv:2,,q,1,@1", 2, "add a student_name column", "2 1"},
		{"and one who moved", "1,n,,/2,n,,/3,n,,/1,s,,/4,s,,/5,s,,", "a.csv:1,,q,1,@1", 0, "", "1 1"},
		{"one file has both", "", "a.csv:007,,q,1,@1|b.csv:7,,q,1,@1/007,,r,1,@2", 0, "", "007 2, 7 1"},
		{"the roster has both", "7,,,/007,,,", "a.csv:007,,q,1,@1|b.csv:7,,q,1,@1", 0, "", "007 1, 7 1"},
		{"two names", twoNames, "a.csv:1,,q,1,@1&b.csv:2,,q,1,@1", 2, "gives this student_id to two students", "2 1"},
		{"two classes of one school", "1,,7a,Ann/1,,7b,Bo", "a.csv:2,,q,1,@1", 1, "different names", "2 1"},
		{"two schools at once", "", "a.csv:1,north,q,1,@1|b.csv:1,south,q,0,@2", 1, "two schools at once", "1 1"},
		{"one student in both", both, "a.csv:1,north,q,1,@1|b.csv:1,south,q,0,@2", 0, "", "1 2"},
		{"a move", "", "a.csv:1,north,q,1,#1|b.csv:1,south,q,0,#2", 0, "taken as students who moved", "1 2"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			p := deliver(ingesttest.New(t), "students", "student,school,class,name", "r.csv:"+c.roster)
			deliver(p, "logs", "student,school,item,correct,time", c.nights).Run(c.setAside, 0).ExpectNote(c.note).
				Expect("select string_agg(student_id || ' ' || n, ', ' order by student_id) from "+
					"(select student_id, count(*) as n from logged_attempts group by all)", c.students)
		})
	}
}

func TestLogsLoadOnceTheirStudentsAreToldApart(t *testing.T) {
	const roster, log = "student,school,name", "student,item,correct,time"
	p := deliver(ingesttest.New(t), "students", roster, "r.csv:1,north,Ann/1,south,Bo")
	deliver(p, "logs", log, "north.csv:1,q,1,@1&south.csv:1,q,0,@2").Run(3, 0).Run(3, 0)
	deliver(p, "students", roster, "r.csv:north-1,north,Ann/south-1,south,Bo")
	deliver(p, "logs", log, "north.csv:north-1,q,1,@1&south.csv:south-1,q,0,@2").Run(0, 0).
		Expect(ingesttest.Attempts, "north-1 q 1", "south-1 q 0")
}
