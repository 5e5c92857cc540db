package ingest

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
)

// Whatever the file, a quiz report's reader ends, and its rows fit its header.
func FuzzQuizReports(f *testing.F) {
	f.Add(moodleGrades)
	f.Add("name,id,section,submitted,1: Why?,1,a,b,c\nAnn,7,A,2026-03-04,It is so.,1,1,0,1\n")
	f.Add("ID,ItemID,ItemType,Why?,EarnedPoints,Status\n7,1,essay,So.,1,Graded\n")
	f.Fuzz(func(t *testing.T, content string) {
		for folder := range quizHeaders {
			s := source{Reader: strings.NewReader(content), reading: &reading{}, folder: folder, fit: func([]string) int { return 3 }}
			s.encoding = encoding.Nop
			table, err := openDelimited(s)
			if err != nil {
				return
			}
			p := platformOfHeader(folder, table.header())
			if p != moodle && p != canvas && p != canvasNew {
				return
			}
			rows, err := p.fromTable(s, table)
			for err == nil || isOfRow(err) {
				var cells []string
				if cells, _, err = rows.next(); err == nil && len(cells) != len(rows.header()) {
					t.Fatalf("%q under %q", cells, rows.header())
				}
			}
		}
	})
}
