package ingest

import "testing"

func TestTotalsAndFencesAreNoRows(t *testing.T) {
	newProject(t).write("ratings/r.csv", "answer_id,score\n1,２\n2,3\nTotal:,5\nMean,2.5\n").
		write("students/s.csv", "```\nstudent_id,class\nann,7a\nSum,7a\nTOTAL,2\n```\n").run(0, 0).
		expect("select answer_id, score from ratings order by all", "1 2.0", "2 3.0").
		expect("select student_id from roster", "Sum", "ann").expect(counts, "4 2 0 2 0", "4 2 0 2 0")
}

func TestTwoScoresNeedRaters(t *testing.T) {
	p := newProject(t).write("ratings/r.csv", "answer_id,score\n1,2\n1,3\n").run(1, 0).expectNote("line 3: this answer has two scores")
	p.write("ratings/r.csv", "answer_id,score\n1,2\n1,2\n").write("ratings/s.csv", "answer_id,score\n1,3\n").
		run(0, 0).expect("select score from ratings", "3.0")
}

func TestAMistypedColumnSettingIsNamed(t *testing.T) {
	p := newProject(t).write("logs/a.csv", "student,item,correct,Notion,skill,order\ns,a,1,x,y,first\n").
		write("logs/b.csv", "student,item,correct,note\nt,a,1,\n")
	p.Settings.Input.Columns = map[string]map[string]string{"logs": {"concept_id": "Notoin", "position": ""}}
	p.run(2, 0).expectNote(`input.columns.logs.concept_id in tracebook.yaml is "Notoin"`)
	p.Settings.Input.Columns["logs"]["concept_id"] = "Notion"
	p.run(0, 0).expect(attempts, "s a x 1", "t a 1")
}

func TestADurationIsNoTimeOfDay(t *testing.T) {
	const header = "student,item,correct,date,time\n"
	newProject(t).write("logs/a.csv", header+"s,a,1,2026-03-01,130\ns,b,1,2026-03-01,75\n").
		write("logs/b.csv", header+"t,a,1,2026-03-01,0930\nt,b,1,2026-03-01,0975\n").run(0, 1).
		expect("select strftime(answered_at, '%H:%M') from logged_attempts order by attempt_id", "00:00", "00:00", "09:30")
}

func TestDigitsThatASpreadsheetDroppedAreRefused(t *testing.T) {
	newProject(t).write("logs/a.csv", "student,item,correct,timestamp\ns,a,1,1.77261E+12\n1.23457E+11,a,1,1772614800000\n").
		run(0, 2).expectNote("rounded away")
}
