package merge_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tracebook/ingest/ingesttest"
	"tracebook/internal/job/jobtest"
)

func TestAttemptIdentity(t *testing.T) {
	const (
		byPosition = "student_id,item_id,concept_id,correct,position\n"
		byTime     = "student_id,item_id,concept_id,correct,answered_at\n"
		byEvent    = "student_id,item_id,correct,answered_at,event_id\n"
		byNothing  = "student_id,item_id,concept_id,correct\n"
		noon       = "2026-03-01 12:00:00"
	)
	quizByConcept := strings.ReplaceAll("student,skill,correct,time\ns,x,1,@\ns,x,1,@\ns,y,0,@\ns,x,0,@\n", "@", noon)
	quiz := func(outcomes string) string {
		rows := byPosition
		for i, outcome := range outcomes {
			rows += fmt.Sprintf("s,%d,,%c,%d\n", i, outcome, i+1)
		}
		return rows
	}
	for _, c := range []struct {
		name     string
		files    []string
		want     string
		setAside string // the cause given for the last file
	}{
		{"written once per concept", []string{byPosition + "s,a,x,1,1\ns,b,x,0,2\ns,a,y,1,1\n"}, "s a x+y 1|s b x 0", ""},
		{"concepts in two files", []string{byPosition + "s,a,,1,1\n", byPosition + "s,a,x,1,1\ns,a,y,1,1\n"},
			"s a x+y 1", ""},
		{"several concepts and no item", []string{"student,skill,correct,position\ns,x,1,1\ns,y,1,1\ns,y,1,2\n"},
			"s x x+y 1|s y y 1", ""},
		{"no item, and each row twice", []string{"student,skill,correct,event_id\ns,x,1,e\ns,x,1,e\ns,y,1,e\ns,y,1,e\n"},
			"s x x+y 1", ""},
		{"dates written as midnight", []string{byTime + "s,a,x,0,2026-03-01 00:00:00\ns,a,x,1,2026-03-01 00:00:00\n"},
			"s a x 0|s a x 1", ""},
		{"a real midnight twice", []string{byTime + strings.Repeat("s,a,x,0,2026-03-01 00:00:00\n", 2) + "s,b,x,1," +
			noon}, "s a x 0|s b x 1", ""},
		{"a time taken beside a full date", []string{"student,item,correct,date,time\ns,a,1," + noon + ",01:23\n"},
			"s a 1", ""},
		{"exported twice", []string{byTime + strings.Repeat("s,a,x,1,"+noon+"\n", 2), byTime + "s,a,x,yes," + noon},
			"s a x 1", ""},
		{"two tries in a second", []string{byEvent + "s,a,0," + noon + ",e1\ns,a,1," + noon + ",e2\n"}, "s a 0|s a 1", ""},
		{"one event logged twice", []string{byEvent + "s,a,1," + noon + ",e1\n",
			byEvent + "s,a,1,2026-03-01 12:00:01,e1\n"}, "s a 1", ""},
		{"positions are numbers", []string{byPosition + "s,b,,1,10\ns,a,,1,2\n"}, "s a 1|s b 1", ""},
		{"times are instants", []string{byTime + "s,b,,1,2026-03-01T09:00:00-05:00\ns,a,,1,2026-03-01T12:00:00Z\n"},
			"s a 1|s b 1", ""},
		{"no concept", []string{byPosition + "s,a,,1,1\ns,b,.,1,2\ns,c,NULL,1,3\n"}, "s a 1|s b 1|s c 1", ""},
		{"names kept", []string{byPosition + "007,12.10,C++,1,1\n7,12.1,a/b (c),1,1\n7,i,O'Brien,1,2\n7,j,分数,1,3\n"},
			"007 12.10 C++ 1|7 12.1 a/b (c) 1|7 i O'Brien 1|7 j 分数 1", ""},
		{"accents composed", []string{byPosition + "Zoe\u0308,a,,1,1\n Zoë ,a,,1,1\n"}, "Zoë a 1", ""},
		{"spellings of right", []string{byNothing + "s,a,,1.0\ns,b,,TRUE\ns,c,,yes\ns,d,,Correct\ns,e,,0.5\ns,f,,\n"},
			"s a 1|s b 1|s c 1|s d 1|s e 0.5", ""},
		{"a share of the marks", []string{"student;item;score;max score\ns;a;0,5;1\ns;b;2;2\ns;c;0;0\n"},
			"s a 0.5|s b 1", ""},
		{"tries on one date", []string{byTime + "s,a,x,0,2026-03-01\ns,a,x,0,2026-03-01\n",
			byTime + "s,a,x,0,2026-03-01\ns,a,x,0,2026-03-01\ns,a,x,1,2026-03-01\n"}, "s a x 0|s a x 0|s a x 1", ""},
		{"a bare log that grows", []string{byNothing + "s,a,x,1\ns,a,y,1\n",
			byNothing + "s,a,x,1\ns,a,y,1\ns,a,x,1\ns,a,y,1\n"}, "s a x+y 1|s a x+y 1", ""},
		{"a correction", []string{quiz("110"), quiz("100")}, "s 0 1|s 1 0|s 2 0", ""},
		{"a bare log that goes on", []string{byNothing + "s,a,x,1\n", byNothing + "s,b,x,1\nt,b,x,1\n"}, "s a x 1",
			"positions start again or are missing"},
		{"a bare try again", []string{byNothing + "s,a,x,0\n", byNothing + "s,a,x,1\n"}, "s a x 0",
			"can't be told from a correction"},
		{"positions from 1 again", []string{byPosition + "s,a,,1,1\n", byPosition + "s,b,,1,1\n"}, "s a 1",
			"compare data/logs/0.csv, line 2"},
		{"a quiz taken again", []string{quiz("0001"), quiz("1111")}, "s 0 0|s 1 0|s 2 0|s 3 1", "seem to start again"},
		{"event ids dropped", []string{byEvent + "s,a,1," + noon + ",e1\n", byTime + "s,a,,1," + noon}, "s a 1",
			"other columns"},
		{"seconds dropped", []string{byTime + "s,a,,1,2026-03-01 12:00:30", byTime + "s,a,,1,2026-03-01 12:00\n"}, "s a 1",
			"cut to the minute"},
		{"times dropped", []string{byTime + "s,a,,1," + noon, byPosition + "s,a,,1,1\n"}, "s a 1",
			"has a time, though earlier ones have"},
		{"times dropped after a blank one", []string{"student,item,correct,position,time\ns,a,1,1," + noon +
			"\ns,b,1,2,\n", byPosition + "s,c,,1,3\n"}, "s a 1|s b 1", "has a time, though earlier ones have"},
		{"a quiz by concept with one time", []string{quizByConcept, quizByConcept + "\n"},
			"s x x 1|s x x 1|s y y 0|s x x 0", ""},
		{"a log by concept exported twice", []string{"student,skill,correct,time\n" + strings.Repeat("s,x,1,"+noon+"\n",
			2)}, "s x x 1", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			together, nightly := ingesttest.New(t), ingesttest.New(t)
			for i, content := range c.files {
				if i > 0 {
					nightly.Run(0, 0)
				}
				together.Write(fmt.Sprintf("logs/%d.csv", i), content)
				nightly.Write(fmt.Sprintf("logs/%d.csv", i), content)
			}
			for _, p := range []*ingesttest.Project{together, nightly} {
				p.Run(min(1, len(c.setAside)), 0).ExpectNote(c.setAside).
					Expect(ingesttest.Attempts, strings.Split(c.want, "|")...)
			}
		})
	}
}

func TestAFileThatClashesOnlyWithOneSetAsideLoads(t *testing.T) {
	const header = "student_id,item_id,correct,position\n"
	ingesttest.New(t).Write("logs/1.csv", header+"s,a,1,1\n").Write("logs/2.csv", header+"s,b,1,1\nt,b,1,1\n").
		Write("logs/10.csv", header+"t,c,1,1\n").
		Run(1, 0).Expect(ingesttest.Attempts, "s a 1", "t c 1")
}

func TestAnySplitIntoDeliveriesGivesTheSameAttempts(t *testing.T) {
	jobtest.Must(t, flag.Set("rapid.seed", "1"))
	jobtest.Must(t, flag.Set("rapid.checks", "12"))
	rapid.Check(t, func(r *rapid.T) {
		key := rapid.SampledFrom([][2]string{
			{"position", "%d"}, {"answered_at", "2026-03-01 10:00:%02d"},
			{"answered_at,event_id", "2026-03-01 10:00:%02d,e%[1]d"},
		}).Draw(r, "key")
		var rows, want []string
		for _, student := range []string{"ann", "bo"} {
			for n := range rapid.IntRange(1, 12).Draw(r, "attempts") {
				item, correct := rapid.IntRange(1, 3).Draw(r, "item"), rapid.IntRange(0, 1).Draw(r, "correct")
				concepts := []string{"x", "y", "z"}[:item]
				for _, concept := range concepts {
					rows = append(rows, fmt.Sprintf("%s,%d,%s,%d,", student, item, concept, correct)+fmt.Sprintf(key[1], n))
				}
				want = append(want, fmt.Sprint(student, " ", item, " ", strings.Join(concepts, "+"), " ", correct))
			}
		}

		p := ingesttest.New(t)
		for left, file := rapid.Permutation(rows).Draw(r, "order"), 0; len(left) > 0; {
			size := rapid.IntRange(min(5, len(left)), len(left)).Draw(r, "size")
			content := append(rapid.SliceOfN(rapid.SampledFrom(rows), 0, 5).Draw(r, "overlap"), left[:size]...)
			p.Write(fmt.Sprintf("logs/%d.csv", file),
				"student_id,item_id,concept_id,correct,"+key[0]+"\n"+strings.Join(content, "\n")+"\n")
			left = left[size:]
			switch rapid.SampledFrom([]string{"add", "run", "rotate"}).Draw(r, "next") {
			case "add":
				file++
			case "run":
				file++
				p.Run(0, 0)
			case "rotate":
				file++
				p.Run(0, 0).Remove("logs")
			}
		}
		p.Run(0, 0).Expect(ingesttest.Attempts, want...)
		p.Expect("select sum(rows_read - rows_duplicate) from deliveries", fmt.Sprint(len(rows)))
	})
}

func TestAGradebookMayChangeAPartialMark(t *testing.T) {
	const header = "student,item,score,max_score,date\n"
	ingesttest.New(t).Write("logs/a.csv", header+"s,a,6,10,2026-03-02\n").Run(0, 0).
		Write("logs/a.csv", header+"s,a,8,10,2026-03-02\n").Run(0, 0).Expect(ingesttest.Attempts, "s a 0.8").
		Expect(ingesttest.Counts, "1 1 0 0 0")
}
