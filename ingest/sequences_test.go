package ingest

import (
	"strings"
	"testing"
)

var sequenceSamples = map[string]struct {
	text string
	want []string
}{
	"4": {"0,ann\n5,5,5,6\n1,2,1,1\n1,1,1,0\n", []string{"ann 5 1+2 1", "ann 5 1 1", "ann 6 1 0"}},
	"6": {"ann,2\n5,6\n1_2,3\n1,0\nNA\nNA\nbo,2\nNA\n1,3\n0,1\n1600000009000,1600000001000\n9,9\n", []string{"ann 5 1+2 1", "ann 6 3 0", "bo 3 3 1", "bo 1 1 0"}},
	"7": {"ann,2\r\n5,6\r\n1,3\r\n1,0\r\nNA\r\nNA\r\n0,1\r\n\r\nbo,1\r\n5\r\n1\r\n0\r\nNA\r\nNA\r\n1\r\n", []string{"ann 5 1 1", "ann 6 3 0", "bo 5 1 0"}},
}

func TestSequenceShapes(t *testing.T) {
	for size, c := range sequenceSamples {
		t.Run(size, func(t *testing.T) {
			newProject(t).write("logs/data.txt", c.text).run(0, 0).expect(attempts, c.want...).expect("select format from source_files", size+"-line sequences")
		})
	}
}

func TestSequencesWithoutIDsKeepStudentsApart(t *testing.T) {
	const first, totals = "2\n8,8,\n0,1,\n", "select count(distinct student_id), count(*) from logged_attempts"
	p := newProject(t).write("logs/train.csv", first+first).run(0, 0).expect(totals, "2 4")
	p.write("logs/test.csv", first+"1\n9\n1\n").run(0, 0).expect(totals, "4 7")
	p.write("logs/copy.csv", strings.ReplaceAll(first+first, ",\n", "\r\n")).run(0, 0).expect(totals, "4 7")
}

func TestSequenceLongerThanTheStart(t *testing.T) {
	newProject(t).write("logs/a.csv", "50000\n"+strings.Repeat("12,", 50000)+"\n"+strings.Repeat("1,", 50000)).run(0, 0).expect(counts, "50000 50000 0 0 0")
}

func TestSequenceWithALostLineIsSetAside(t *testing.T) {
	newProject(t).write("logs/a.csv", "2\n8,8\n0,1\n2\n0,1\n2\n8,9\n1,1\n").run(1, 0).expectNote("line 4: a block of 3 lines begins here")
}

func FuzzSequenceShape(f *testing.F) {
	for _, c := range sequenceSamples {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		startsWithSequence(text)
		top := strings.Split(text, "\n")
		for _, shape := range blockShapes {
			lists, err := shape.split(top[:min(len(top), shape.size)])
			if err == nil && lists[shape.concepts] != nil && len(lists[shape.concepts]) != len(lists[shape.answers]) {
				t.Fatalf("concepts %q for answers %q", lists[shape.concepts], lists[shape.answers])
			}
		}
	})
}
