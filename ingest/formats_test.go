package ingest

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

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
	p := newProject(t)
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
		"markdown.txt":    "|" + strings.TrimSuffix(swap("at\n", "at |\n|---|:--|--:|---|\n| ", ",", " | ", "\n", " |\n|"), "|"),
		"wrapped.csv":     swap("student_id", "\"Student\nID\"", "answered_at", "\"Answered\r\n\r\nat\""),
		"open title.csv":  "\"Results\n" + cleanLog,
		"apart.csv":       swap("answered_at", "Date,Time", " ", ","),
	} {
		p.write("logs/"+name, content)
	}
	p.write("logs/.hidden", "x").write("logs/~$clean.csv", "x").write("logs/empty.csv", "").run(0, 0).
		expect("select student_id, item_id, credit = 1, answered_at from logged_attempts order by all",
			"Zoë a true 2026-03-04 09:05:00+00", "Zoë b false 2026-03-14 21:05:00+00").
		expect("select path from source_files where rows_loaded + rows_duplicate < 2", "data/logs/empty.csv")
}

func TestSpellingsOfATime(t *testing.T) {
	want := time.Date(2026, 3, 4, 9, 0, 0, 0, time.UTC).UnixMicro()
	for _, text := range []string{
		"2026-03-04 10:00:00", "2026-03-04T09:00:00.000Z", "2026-03-04 09:00:00 UTC", "2026-03-04 04:00:00-05", "2026/3/4 10:00", "4.3.2026, 10:00",
		"March 4, 2026 at 10:00\u202fAM", "04-Mar-26 10:00", "Wed, 04 Mar 2026 14:30:00 +0530", "Wednesday, 4th March 2026, 10:00 am",
		"1772614800", "1772614800000", "1772614800.0", "46085.41666667", "20260304100000", "202603041000", "20260304T090000Z", "20260304 10:00",
	} {
		c := calendar{zone: time.FixedZone("", 3600), findOrder: func() string { return orderShown(text) }}
		if got, err := c.parse(text); err != nil || got.micros != want {
			t.Errorf("%q: %v, %v", text, time.UnixMicro(got.micros).UTC(), err)
		}
	}
	for _, text := range []string{"2026-02-30", "2026-03-04 25:00", "10:00", "17", "yesterday", "2026-03-04 10:00 EST"} {
		if _, err := (&calendar{zone: time.UTC}).parse(text); !errors.Is(err, errNoMoment) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestSpellingsOfANumber(t *testing.T) {
	for text, want := range map[string]float64{"2,5": 2.5, "0,125": 0.125, "1.234,5": 1234.5, "1,234.5": 1234.5, "1,234,567": 1234567, "1 234": 1234, "1e3": 1000} {
		if got, ok := parseNumber(text); !ok || got != want {
			t.Errorf("%q: %v, %v", text, got, ok)
		}
	}
	for _, text := range []string{"1,234", "inf", "1,2,3"} {
		if got, ok := parseNumber(text); ok {
			t.Errorf("%q: %v", text, got)
		}
	}
}

func TestABadRowCostsOnlyItself(t *testing.T) {
	p := newProject(t).write("logs/week3.csv", strings.Join([]string{
		"student_id,item_id,correct,position,note",
		"s,a,1,1,\"two\nlines\"", "s,b,maybe,2", `s,"c,1,3`, "s,d,1,4", `s,"e",1,5`, ",f,1,6", "s,g,1,7,x,y", "", `s,"h,1,8`, `s,5" nail,1,9`, "s,j,1", "s,k,1,1.001", "s,\x00,1,12",
	}, "\n")).run(0, 8).expectNote(`data/logs/week3.csv, line 4: "correct" is "maybe"; expected 1/0, true/false or yes/no`)
	p.expect(attempts, "s a 1", "s d 1", "s e 1", `s 5" nail 1`).expect(counts, "13 4 0 1 8").
		expect("select line from rejected_rows", "4", "5", "8", "9", "11", "13", "14", "15").run(0, 8)
	p.write("logs/week3.csv", "student_id,item_id,correct,position\ns,b,0,2\n").run(0, 0).expect("from rejected_rows")
}

func TestAHeaderThatComesAgainIsNoRow(t *testing.T) {
	p := newProject(t)
	for folder, export := range map[string]string{
		"logs":     "student_id,item_id,correct\ns,a,1\n",
		"answers":  "answer_id,question_id,text\n1,q,so\n",
		"items":    "item_id,concept_id\na,x\n",
		"students": "student_id\ns\n",
	} {
		header, _, _ := strings.Cut(export, "\n")
		p.write(folder+"/joined.csv", export+"\ufeff"+strings.ToUpper(header))
	}
	p.run(0, 0).expect(counts, "2 1 0 1 0", "2 1 0 1 0", "2 1 0 1 0", "2 1 0 1 0")
}

func TestATitleThatNamesAColumnIsNoHeader(t *testing.T) {
	newProject(t).write("students/r.csv", "School,Hillside\nstudent_id,language\nann,Welsh\n").
		run(0, 0).expect("from roster_subgroups", "ann language Welsh")
}

func TestARowCutBeforeItsMarkIsRejected(t *testing.T) {
	newProject(t).write("logs/a.csv", "student_id,item_id,correct\ns,a,1\ns;b;1\ns,c,\ns,d").
		run(0, 2).expectNote("line 3: the row has no mark").expect(counts, "4 1 0 1 2")
}

func TestABadFileIsSetAsideUntilMended(t *testing.T) {
	long := cleanLog + strings.Repeat("other,a,1,2026-03-04 09:05:00\n", 2*chunkRows)
	for _, c := range [][3]string{
		{"a.pdf", "%PDF", `type ".pdf" are not read`},
		{"a.csv", "who,item_id,correct\ns,a,1\n", `no column "student_id"`},
		{"a.csv", "student_id,item_id,correct,Correct\ns,a,1,0\n", "two columns"},
		{"a.csv", long + "Zo\xeb,c,1,2026-03-15\n", fmt.Sprintf("line %d: this is not utf-8 text", 2*chunkRows+4)},
		{"a.csv", "student_id,item_id,correct,date\ns,a,1,03/04/2026\n", "input.date_order"},
		{"a.csv", cleanLog + strings.Repeat("x", maxRowBytes), "line 4: the line is longer"},
		{"a.csv", cleanLog + "item_id,student_id,correct,answered_at\nc,Zoë,1,2026-03-15\n", "line 4: a second header"},
		{"a.csv.gz", zipped(t, long)[:500], "cut short"},
	} {
		p := newProject(t).write("logs/"+c[0], c[1]).write("logs/b.csv", cleanLog).run(1, 0).expectNote(c[2]).run(1, 0)
		p.expect(attempts, "Zoë a 1", "Zoë b 0").expect("select path from rejected_rows", "data/logs/"+c[0])
		p.remove("logs/"+c[0]).run(0, 0).expect("select path from source_files", "data/logs/b.csv")
	}
}

func TestSettingsMendAFile(t *testing.T) {
	p := newProject(t).write("logs/a.csv", "\xc9l\xe8ve,item,correct,date\nZo\xeb,a,1,03/04/2026\n").run(1, 0)
	p.Settings.Input.Encoding, p.Settings.Input.DateOrder, p.Settings.Timezone = "windows-1252", dayFirst, "Europe/Paris"
	p.Settings.Input.Columns = map[string]map[string]string{"logs": {"student_id": "élève"}}
	p.run(0, 0).expect("select student_id, answered_at from logged_attempts", "Zoë 2026-04-02 22:00:00+00")
}

func TestGzipExpansionIsLimited(t *testing.T) {
	if _, err := io.ReadAll(&expansion{strings.NewReader("12345"), 4}); err == nil {
		t.Error("the stream passed its limit")
	}
}

// FuzzDelimited holds that reading ends, and gives each row a line of its own.
func FuzzDelimited(f *testing.F) {
	f.Add("a,b\n\"1\n2\",\"\"\"\n\"x\"y,\"\r\n3,4")
	f.Fuzz(func(t *testing.T, text string) {
		c, err := openDelimited(source{Reader: strings.NewReader(text), options: options{encoding: encoding.Nop}, fit: func([]string) int { return 0 }})
		for last := 0; err == nil; {
			var line int
			_, line, err = c.next()
			if _, isBad := errors.AsType[badRow](err); isBad {
				err = nil
			}
			if err == nil && (line <= last || line > len(text)) {
				t.Fatalf("line %d after %d", line, last)
			}
			last = line
		}
	})
}
