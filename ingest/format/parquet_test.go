package format_test

import (
	"os"
	"strings"
	"testing"

	"tracebook/ingest/ingesttest"
	"tracebook/internal/store"
)

const storedAttempts = "select * exclude (attempt_id) from logged_attempts order by all"

func TestTypedParquetEqualsCSV(t *testing.T) {
	for name, c := range map[string]struct{ query, csv string }{
		"integers and booleans": {
			"from (values (9007199254740993, 3::utinyint, true, 10), (7, 4, false, 2)) t(user_id, item_id, correct, " +
				"position)",
			"student_id,item_id,correct,position\n9007199254740993,3,1,10\n7,4,0,2",
		},
		"ids that became floats": {
			"from (values (1::double, 1.5::float, 20::double, 1::double), (1234567890123, 2, 'nan'::double, 0)) " +
				"t(student_id, item_id, concept_id, correct)",
			"student_id,item_id,concept_id,correct\n1,1.5,20,1\n1234567890123,2,,0",
		},
		"decimals": {
			"from (values (7::decimal(38,18), 12.10, 2.500, 2.500), (8, 12.25, 1.125, 2.000)) t(student_id, item_id, " +
				"score, max_score)",
			"student_id,item_id,correct\n7,12.10,1\n8,12.25,0.5625",
		},
		"times without a zone": {
			"select '007' student_id, 'a'::blob item_id, 1 correct, '2026-03-14 09:30:01.25'::timestamp_ns answered_at",
			"student_id,item_id,correct,answered_at\n007,a,1,2026-03-14 09:30:01.25",
		},
		"times with a zone": {
			"select 's' student_id, 'a' item_id, 1 correct, '2026-03-14 09:30:01.25+05'::timestamptz answered_at",
			"student_id,item_id,correct,answered_at\ns,a,1,2026-03-14T04:30:01.25Z",
		},
		"a date and a time, among columns of no use": {
			`select 's' student_id, [1, 2] tags, {'a': 1} "x""y", 'a' item_id, 1 correct, date '2026-03-14' as date, ` +
				`time '09:30:01' as time`,
			"student_id,item_id,correct,answered_at\ns,a,1,2026-03-14 09:30:01",
		},
		"lists of concepts": {
			"from (values ('s', 'a', [1::double, 2], 1), ('s', 'b', [], 0), ('s', 'c', null, 1), ('s', 'a', [2, null, " +
				"1], 0)) t(student_id, item_id, concepts, correct)",
			"student_id,item_id,concept_id,correct\ns,a,1,1\ns,a,2,1\ns,b,,0\ns,c,,1\ns,a,2,0\ns,a,1,0",
		},
	} {
		t.Run(name, func(t *testing.T) {
			typed, plain := ingesttest.New(t), ingesttest.New(t)
			typed.Settings.Timezone, plain.Settings.Timezone = "Asia/Tokyo", "Asia/Tokyo"
			if name == "lists of concepts" {
				typed.Settings.Input.Columns = map[string]map[string]string{"logs": {"concept_id": "concepts"}}
			}
			want := plain.Write("logs/a.csv", c.csv).Run(0, 0).Rows(storedAttempts)
			typed.Export("logs/a.parquet", c.query).Run(0, 0).Expect(storedAttempts, want...)
		})
	}
}

func TestParquetNamesStayPlain(t *testing.T) {
	p := ingesttest.New(t)
	for _, name := range []string{"a", "[a]", "*", "?", `it's "b"`, "{a,b}", `c\d`} {
		p.Export("logs/"+name+".parquet", "select "+store.Literal(name)+" student_id, 'i' item_id, 1 correct")
	}
	p.Run(0, 0).Expect("select count(distinct student_id), count(*) from logged_attempts", "7 7").
		Expect("select distinct rows_read from source_files", "1")
}

func TestParquetRoster(t *testing.T) {
	ingesttest.New(t).Export("students/a.parquet", "select 7 student_id, 9::double as year").Run(0, 0).
		Expect("from roster_subgroups", "7 year 9")
}

func TestParquetGradebook(t *testing.T) {
	ingesttest.New(t).Export("logs/quiz.parquet", `from (values ('al', 1, 4), ('bo', 2, 0)) t(Student, "Q1 /2", "Q2 /4")`).
		Run(0, 0).Expect("select count(*), sum(credit) from logged_attempts", "4 2.5")
}

func TestBadParquet(t *testing.T) {
	p := ingesttest.New(t)
	sound := p.Exported(".parquet", "select 's' || i student_id, 'i' item_id, 1 correct from range(5000) t(i)")
	p.Write("logs/cut.parquet", sound[:len(sound)/2]).
		Write("logs/overwritten.parquet", sound[:4]+strings.Repeat("\xff", 200)+sound[204:]).
		Export("logs/nested.parquet", "select {'id': 1} student_id, 'i' item_id, 1 correct").
		Export("logs/good.parquet", "from (values ('s', 'i', 1), ('s', 'j', 7)) t(student_id, item_id, correct)").
		Run(3, 1).ExpectNote("cut.parquet: it is damaged").ExpectNote("good.parquet, line 2").
		ExpectNote(`"student_id" holds`).
		Expect(ingesttest.Attempts, "s i 1")
	if notes := strings.Join(p.Notes, "\n"); strings.Contains(notes, p.Root) {
		t.Errorf("the notes give the machine's path: %s", notes)
	}
}

func TestParquetPartitionsAreColumns(t *testing.T) {
	p := ingesttest.New(t)
	part := p.Exported(".parquet", "select 'i' item_id, 1 correct")
	p.Write("logs/out/_SUCCESS", "").Write("logs/out/_temporary/0/part-1.parquet", "half").
		Write("logs/out/student_id=007/skill=a%2Fb/part-0.snappy.parquet", part).
		Write("logs/out/student_id=8/skill=__HIVE_DEFAULT_PARTITION__/part-0.snappy.parquet", part).
		Run(0, 0).Expect(ingesttest.Attempts, "007 i a/b 1", "8 i 1")
}

func TestParquetInt96IsInUTC(t *testing.T) {
	content, err := os.ReadFile("testdata/int96.parquet") // ann's attempt at 2026-03-05 14:30:15, as Spark writes it
	if err != nil {
		t.Fatal(err)
	}
	p := ingesttest.New(t).Write("logs/a.parquet", string(content))
	p.Settings.Timezone = "Asia/Tokyo"
	p.Run(0, 0).Expect("select answered_at from logged_attempts", "2026-03-05 14:30:15+00")
}
