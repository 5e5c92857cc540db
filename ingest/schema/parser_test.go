package schema_test

import (
	"strings"
	"testing"

	"tracebook/ingest/ingesttest"
)

func TestTotalsAndFencesAreNoRows(t *testing.T) {
	ingesttest.New(t).Write("answers/a.csv", "answer_id,question_id,text\n1,q,So.\n2,q,No.\n").
		Write("ratings/r.csv", "answer_id,score\n1,２\n2,3\nTotal:,5\nMean,2.5\n").
		Write("students/s.csv", "```\nstudent_id,class\nann,7a\nSum,7a\nTOTAL,2\n```\n").Run(0, 0).
		Expect("select answer_id, score from ratings order by all", "1 2.0", "2 3.0").
		Expect("select student_id from roster", "Sum", "ann").Expect(ingesttest.Counts, "2 2 0 0 0", "4 2 0 2 0", "4 2 0 2 0")
}

func TestAMistypedColumnSettingIsNamed(t *testing.T) {
	p := ingesttest.New(t).Write("logs/a.csv", "student,item,correct,Notion,skill,order\ns,a,1,x,y,first\n").
		Write("logs/b.csv", "student,item,correct,note\nt,a,1,\n")
	p.Settings.Input.Columns = map[string]map[string]string{"logs": {"concept_id": "Notoin", "position": ""}}
	p.Run(2, 0).ExpectNote(`input.columns.logs.concept_id in tracebook.yaml is "Notoin"`)
	p.Settings.Input.Columns["logs"]["concept_id"] = "Notion"
	p.Run(0, 0).Expect(ingesttest.Attempts, "s a x 1", "t a 1")
}

func TestADurationIsNoTimeOfDay(t *testing.T) {
	const header = "student,item,correct,date,time\n"
	ingesttest.New(t).Write("logs/a.csv", header+"s,a,1,2026-03-01,130\ns,b,1,2026-03-01,75\n").
		Write("logs/b.csv", header+"t,a,1,2026-03-01,0930\nt,b,1,2026-03-01,0975\n").Run(0, 1).
		Expect("select strftime(answered_at, '%H:%M') from logged_attempts order by attempt_id", "00:00", "00:00", "09:30")
}

func TestDigitsThatASpreadsheetDroppedAreRefused(t *testing.T) {
	ingesttest.New(t).Write("logs/a.csv", "student,item,correct,timestamp\ns,a,1,1.77261E+12\n"+
		"1.23457E+11,a,1,1772614800000\n").
		Run(0, 2).ExpectNote("rounded away")
}

func TestAHeaderThatComesAgainIsNoRow(t *testing.T) {
	p := ingesttest.New(t)
	for folder, export := range map[string]string{
		"logs":     "student_id,item_id,correct\ns,a,1\n",
		"answers":  "answer_id,question_id,text\n1,q,so\n",
		"items":    "item_id,concept_id\na,x\n",
		"students": "student_id\ns\n",
	} {
		header, _, _ := strings.Cut(export, "\n")
		p.Write(folder+"/joined.csv", export+"\ufeff"+strings.ToUpper(header))
	}
	p.Run(0, 0).Expect(ingesttest.Counts, "2 1 0 1 0", "2 1 0 1 0", "2 1 0 1 0", "2 1 0 1 0")
}

func TestATitleThatNamesAColumnIsNoHeader(t *testing.T) {
	ingesttest.New(t).Write("students/r.csv", "School,Hillside\nstudent_id,language\nann,Welsh\n").
		Run(0, 0).Expect("from roster_subgroups", "ann language Welsh")
}

func TestARowCutBeforeItsMarkIsRejected(t *testing.T) {
	ingesttest.New(t).Write("logs/a.csv", "student_id,item_id,correct\ns,a,1\ns;b;1\ns,c,\ns,d").
		Run(0, 2).ExpectNote("line 3: the row has no mark").Expect(ingesttest.Counts, "4 1 0 1 2")
}
