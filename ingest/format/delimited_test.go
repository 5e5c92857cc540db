package format_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"tracebook/ingest/cell"
	"tracebook/ingest/format"
	"tracebook/ingest/ingesttest"
	"tracebook/internal/job/jobtest"
)

const cleanLog = "student_id,item_id,correct,answered_at\nZoë,a,1,2026-03-04 09:05:00\nZoë,b,0,2026-03-14 21:05:00\n"

func zipped(t *testing.T, text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := io.WriteString(w, text)
	jobtest.Must(t, errors.Join(err, w.Close()))
	return packed.String()
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(cleanLog)
	jobtest.Must(t, err)
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(cleanLog) }
	p := ingesttest.New(t)
	for name, content := range map[string]string{
		"clean.csv":       cleanLog,
		"zipped.CSV.gz":   zipped(t, cleanLog),
		"tabs.tsv":        swap(",", "\t"),
		"excel.csv":       "\ufeffsep=;\r\n" + swap(",1,", ";1,0;", ",", ";", "\n", "\r\n"),
		"mac.csv":         swap("\n", "\r"),
		"utf16.txt":       utf16,
		"title.csv":       "Results, class \"7a\"\nStudent,all\n\n,,,\n" + swap("\n", "\n,,,\n\n"),
		"spaces.csv":      swap(",", " , ", "\n", ",\n"),
		"quoted.csv":      `"` + strings.TrimSuffix(swap(",", `", "`, "\n", "\"\n\""), `"`),
		"synonyms.csv":    swap("student_id,item_id,correct,answered_at", "User ID,Problem-Id,IS CORRECT,TimeStamp"),
		"joined.csv":      cleanLog + "\ufeff" + cleanLog,
		"day first.csv":   swap("2026-03-04", "04/03/2026", "2026-03-14", "14/03/2026"),
		"month first.csv": swap("2026-03-04", "3/4/26", "2026-03-14 21:05:00", "3/14/26 9:05:00 PM"),
		"bare clock.csv":  swap("answered_at", "Date,Time", " 09:05:00", ",0905", " 21:05:00", ",2105"),
		"short clock.csv": swap("answered_at", "Date,Time", " 09:05:00", ",905", " 21:05:00", ",9.05 pm"),
		"wide.csv":        swap(",1,", ",１,", "2026-03-04 09:05", "２０２６年３月４日　０９：０５"),
		"pasted.csv":      "```csv\n" + swap("Zoë", "\u200bZoe\u0308\u00a0") + "Total,,0.5,\n```\n",
		"markdown.txt": "|" + strings.TrimSuffix(swap("at\n", "at |\n|---|:--|--:|---|\n| ", ",", " | ", "\n",
			" |\n|"), "|"),
		"wrapped.csv":    swap("student_id", "\"Student\nID\"", "answered_at", "\"Answered\r\n\r\nat\""),
		"open title.csv": "\"Results\n" + cleanLog,
		"apart.csv":      swap("answered_at", "Date,Time", " ", ","),
	} {
		p.Write("logs/"+name, content)
	}
	p.Write("logs/.hidden", "x").Write("logs/~$clean.csv", "x").Write("logs/empty.csv", "").Run(0, 0).
		Expect("select student_id, item_id, credit = 1, answered_at from logged_attempts order by all",
			"Zoë a true 2026-03-04 09:05:00+00", "Zoë b false 2026-03-14 21:05:00+00").
		Expect("select path from source_files where rows_loaded + rows_duplicate < 2", "data/logs/empty.csv")
}

func TestABadRowCostsOnlyItself(t *testing.T) {
	p := ingesttest.New(t).Write("logs/week3.csv", strings.Join([]string{
		"student_id,item_id,correct,position,note",
		"s,a,1,1,\"two\nlines\"", "s,b,maybe,2", `s,"c,1,3`, "s,d,1,4", `s,"e",1,5`, ",f,1,6", "s,g,1,7,x,y", "",
		`s,"h,1,8`, `s,5" nail,1,9`, "s,j,1", "s,k,1,1.001", "s,\x00,1,12",
	}, "\n")).Run(0, 8).ExpectNote(`data/logs/week3.csv, line 4: "correct" is "maybe"; expected 1/0, true/false or yes/no`)
	p.Expect(ingesttest.Attempts, "s a 1", "s d 1", "s e 1", `s 5" nail 1`).Expect(ingesttest.Counts, "13 4 0 1 8").
		Expect("select line from rejected_rows", "4", "5", "8", "9", "11", "13", "14", "15").Run(0, 8)
	p.Write("logs/week3.csv", "student_id,item_id,correct,position\ns,a,1,1\ns,b,0,2\ns,c,1,3\ns,d,1,4\ns,e,1,5\n"+
		"s,f,1,6\ns,g,1,7\ns,h,1,8\n").Run(0, 0).Expect("from rejected_rows")
}

func TestABadFileIsSetAsideEvenOnceRemoved(t *testing.T) {
	const chunkRows = 120 << 10 // at most so many are staged at once
	long := cleanLog + strings.Repeat("other,a,1,2026-03-04 09:05:00\n", 2*chunkRows)
	for _, c := range [][3]string{
		{"a.pdf", "%PDF", `type ".pdf" are not read`},
		{"a.csv", "who,item_id,correct\ns,a,1\n", `no column "student_id"`},
		{"a.csv", "student_id,item_id,correct,Correct\ns,a,1,0\n", "two columns"},
		{"a.csv", long + "Zo\xeb,c,1,2026-03-15\n", fmt.Sprintf("line %d: this is not utf-8 text", 2*chunkRows+4)},
		{"a.csv", "student_id,item_id,correct,date\ns,a,1,03/04/2026\n", "input.date_order"},
		{"a.csv", cleanLog + strings.Repeat("x", format.MaxRowBytes), "line 4: the line is longer"},
		{"a.csv", cleanLog + "item_id,student_id,correct,answered_at\nc,Zoë,1,2026-03-15\n", "line 4: a second header"},
		{"a.csv.gz", zipped(t, long)[:500], "cut short"},
	} {
		p := ingesttest.New(t).Write("logs/"+c[0], c[1]).Write("logs/b.csv", cleanLog).Run(1, 0).ExpectNote(c[2]).Run(1, 0)
		p.Expect(ingesttest.Attempts, "Zoë a 1", "Zoë b 0").Expect("select path from rejected_rows", "data/logs/"+c[0])
		if p.Remove("logs/" + c[0]); c[0] == "a.pdf" {
			p.Run(0, 0).Expect("select path from source_files", "data/logs/b.csv")
		} else {
			p.RunID++
			p.Write("logs/b.csv", "student_id,item_id,correct,position\nt,z,1,1\n").Run(1, 0).ExpectNote("mend its copy")
		}
	}
}

func TestSettingsMendAFile(t *testing.T) {
	p := ingesttest.New(t).Write("logs/a.csv", "\xc9l\xe8ve,item,correct,date\nZo\xeb,a,1,03/04/2026\n").Run(1, 0)
	p.Settings.Input.Encoding, p.Settings.Input.DateOrder, p.Settings.Timezone = "windows-1252", cell.DayFirst,
		"Europe/Paris"
	p.Settings.Input.Columns = map[string]map[string]string{"logs": {"student_id": "élève"}}
	p.Run(0, 0).Expect("select student_id, answered_at from logged_attempts", "Zoë 2026-04-02 22:00:00+00")
}
