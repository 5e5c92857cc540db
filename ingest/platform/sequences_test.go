package platform_test

import (
	"strings"
	"testing"

	"tracebook/ingest/ingesttest"
)

var sequenceSamples = map[string]struct {
	text string
	want []string
}{
	"4": {"0,ann\n5,5,5,6\n1,2,1,1\n1,1,1,0\n", []string{"ann 5 1+2 1", "ann 5 1 1", "ann 6 1 0"}},
	"6": {"ann,2\n5,6\n1_2,3\n1,0\nNA\nNA\nbo,2\nNA\n1,3\n0,1\n1600000009000,1600000001000\n9,9\n",
		[]string{"ann 5 1+2 1", "ann 6 3 0", "bo 3 3 1", "bo 1 1 0"}},
	"7": {"ann,2\r\n5,6\r\n1,3\r\n1,0\r\nNA\r\nNA\r\n0,1\r\n\r\nbo,1\r\n5\r\n1\r\n0\r\nNA\r\nNA\r\n1\r\n",
		[]string{"ann 5 1 1", "ann 6 3 0", "bo 5 1 0"}},
}

func TestSequenceShapes(t *testing.T) {
	for size, c := range sequenceSamples {
		t.Run(size, func(t *testing.T) {
			ingesttest.New(t).Write("logs/data.txt", c.text).Run(0, 0).Expect(ingesttest.Attempts, c.want...).
				Expect("select format from source_files", size+"-line sequences")
		})
	}
}

func TestSequencesWithoutIDsKeepStudentsApart(t *testing.T) {
	const first, totals = "2\n8,8,\n0,1,\n", "select count(distinct student_id), count(*) from logged_attempts"
	p := ingesttest.New(t).Write("logs/train.csv", first+first).Run(0, 0).Expect(totals, "2 4")
	p.Write("logs/test.csv", first+"1\n9\n1\n").Run(0, 0).Expect(totals, "4 7")
	p.Write("logs/copy.csv", strings.ReplaceAll(first+first, ",\n", "\r\n")).Run(0, 0).Expect(totals, "4 7")
}

func TestSequenceLongerThanTheStart(t *testing.T) {
	ingesttest.New(t).Write("logs/a.csv", "50000\n"+strings.Repeat("12,", 50000)+"\n"+strings.Repeat("1,", 50000)).
		Run(0, 0).Expect(ingesttest.Counts, "50000 50000 0 0 0")
}

func TestSequenceWithALostLineIsSetAside(t *testing.T) {
	ingesttest.New(t).Write("logs/a.csv", "2\n8,8\n0,1\n2\n0,1\n2\n8,9\n1,1\n").Run(1, 0).
		ExpectNote("line 4: a block of 3 lines begins here")
}
