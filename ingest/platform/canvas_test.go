package platform_test

import (
	"testing"

	"tracebook/ingest/ingesttest"
)

func TestCanvasClassicFillsEveryFolder(t *testing.T) {
	const report = `name,id,section,section_id,submitted,attempt,11: Is ice wet?,1.0,"12: Why does
ice float?",3.0,n correct,n incorrect,score
Ann,7,A,1,2026-03-04 10:00:00 UTC,2,Yes,1.0,It is less dense than water.,3.0,2,0,4.0
Bo,8,A,1,2026-03-03 11:00:00 UTC,1,No,0.0,It has air inside.,0.0,1,1,0.0
Ann,7,A,1,2026-03-03 10:00:00 UTC,1,No,0.0,,,0,1,0.0
`
	p := ingesttest.New(t)
	for _, folder := range []string{"logs", "answers", "ratings", "script"} {
		p.Write(folder+"/a.csv", report).Write(folder+"/b.csv", report+"\n")
	}
	p.Run(0, 0).Expect(ingesttest.Attempts, "7 11 0", "7 11 1", "7 12 1", "8 11 0", "8 12 0").
		Expect("select student_id, question_id, score::int from answers left join ratings using (answer_id) order by 1",
			"7 12 3", "8 12 0").
		Expect("select question_id, text, max_score::int from script_items", "12 Why does\nice float? 3")
}

func TestCanvasNewQuizzes(t *testing.T) {
	const report = `Name,ID,Submitted,Attempt,ItemID,ItemType,Is ice wet?,EarnedPoints,Status,` +
		`ItemID,ItemType,Why?,EarnedPoints,Status,PointsPossible
Ann,7,2026-03-04 10:00:00 UTC,1,11,choice,Yes,1,Graded,12,essay,Less dense.,3,Graded,4
Bo,8,2026-03-04 11:00:00 UTC,1,11,choice,No,0,Graded,12,essay,Air.,0,NotGraded,4
`
	ingesttest.New(t).Write("logs/a.csv", report).Write("answers/a.csv", report).Write("ratings/a.csv", report).Run(0, 0).
		Expect(ingesttest.Attempts, "7 11 1", "7 12 1", "8 11 0").
		Expect("select text, score::int from answers left join ratings using (answer_id) order by 1", "Air.",
			"Less dense. 3")
}
