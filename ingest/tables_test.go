package ingest_test

import (
	"testing"

	"tracebook/ingest"
	"tracebook/ingest/ingesttest"
	"tracebook/internal/job/jobtest"
)

const storedRows = "select table_name, array_to_string(cells, '|'), array_to_string(types, '|') " +
	"from table_rows order by row_id"

func TestAnyTableIsStoredWithItsTypes(t *testing.T) {
	ingesttest.New(t).Write("tables/State Tests.csv", "Spring results\nStudent ID;Score;Level;Sat on;Room;Password\n"+
		"7;2,5;3;14/03/2026;007;plum\n\n8;NA;4;02/04/2026;12;plum\n").Run(0, 0).
		Expect(storedRows, "state_tests student_id|score|level|sat_on|room text|double|bigint|date|text",
			"state_tests 7|2.5|3|2026-03-14|007", "state_tests 8||4|2026-04-02|12").
		Remove("tables").Run(0, 0).Expect(storedRows).
		Write("tables/mastery.csv", "a,b\n1,2\n").Run(1, 0).ExpectNote("built-in table")
}

func TestErasingFromTablesTellsIDsFromScores(t *testing.T) {
	p := ingesttest.New(t).Write("tables/pairs.csv", "student_id,partner_id,score\n7,1,1\n2,7,1\n3,4,7\n").
		Write("tables/cuts.json", `[{"grade": 7, "who": "bo"}, {"grade": 8, "who": "ann"}]`).Run(0, 0)
	jobtest.Must(t, ingest.EraseFromTables(t.Context(), p.Job, "7"))
	jobtest.Must(t, ingest.EraseFromTables(t.Context(), p.Job, "ann"))
	p.Expect("select array_to_string(cells, '|') from table_rows where types is null order by 1", "3|4|7", "7|bo")
}

func TestUnknownFoldersAreNamed(t *testing.T) {
	ingesttest.New(t).Write("log/a.csv", "x").Write("_archive/a.csv", "x").Write("README.md", "x").Write("a.csv", "x").
		Run(0, 0).ExpectNote("data/log is not read").ExpectNote("1 file(s) lie directly").
		Expect("select count(*) from run_warnings", "2")
}

func TestAColumnThatCanBeReadTwoWaysStaysText(t *testing.T) {
	ingesttest.New(t).Write("tables/a.csv", "student_id;score;minutes;began\nann;2,5;1.450;03/04/2026\nTotal;2,5;;\n").
		Run(0, 0).Expect(storedRows, "a student_id|score|minutes|began text|double|text|text", "a ann|2.5|1.450|03/04/2026")
}
