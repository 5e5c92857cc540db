package platform_test

import (
	"strings"
	"testing"

	"tracebook/ingest/ingesttest"
)

const (
	marked = "select student_id, question_id, score from answers left join ratings using (answer_id) order by 1, 2"
	asked  = "select question_id, kind, text, max_score from script_items order by all"
)

const googleQuiz = `Timestamp,Username,Total score,Your name,Your name [Score],Your name [Feedback],` +
	`Ice is,Ice is [Score],Ice is [Feedback],Why does ice float?,Why does ice float? [Score],Why does ice float? [Feedback]
2026/03/02 9:00:07 AM GMT+1,Ann@example.org,4.00 / 5,Ann,-- / 0,,cold,1.00 / 1,,It is less dense than water.,3.00 / 4,
2026/03/02 9:01:30 AM GMT+1,bo@example.org,0.00 / 5,Bo,-- / 0,,hot,0.00 / 1,,It has some air inside.,-- / 4,
`

func TestGoogleQuizIsDroppedInOnce(t *testing.T) {
	for _, folders := range []string{"logs", "answers", "logs answers ratings script"} {
		p := ingesttest.New(t)
		for folder := range strings.FieldsSeq(folders) {
			p.Write(folder+"/Ice.csv", googleQuiz)
		}
		home := strings.Fields(folders)[0]
		p.Run(0, 0).Expect(totals, "3 2 2").
			Expect(marked, "ann@example.org Ice / Why does ice float? 3.0", "bo@example.org Ice / Why does ice float?").
			Expect(asked, "Ice / Why does ice float? question Why does ice float? 4.0").
			Write(home+"/Water.csv", strings.Replace(googleQuiz, "-- / 4", "1.00 / 4", 1)).Remove(home+"/Ice.csv").Run(0, 0).
			Remove(home+"/Water.csv").Run(0, 0).Expect(totals, "4 2 2").
			Expect(marked, "ann@example.org Ice / Why does ice float? 3.0", "bo@example.org Ice / Why does ice float? 1.0").
			Expect(asked, "Ice / Why does ice float? question Why does ice float? 4.0")
	}
}

func TestRewordedQuestionCountsOnce(t *testing.T) {
	ingesttest.New(t).Write("logs/Ice.csv", googleQuiz).Run(0, 0).
		Write("logs/Ice (1).csv", strings.ReplaceAll(googleQuiz, "ice float", "an iceberg float")).Run(0, 0).
		Expect(totals, "3 2 2").
		Expect(marked, "ann@example.org Ice / Why does ice float? 3.0", "bo@example.org Ice / Why does ice float?")
}

func TestHeadingsFindAScriptThatComesLater(t *testing.T) {
	const sheet = `Timestamp,Email Address,Class,1. Why does ice float?,What is ice made of?
3/14/2026 9:00:07,ann@example.org,7B,It is less dense.,water
3/14/2026 9:00:09,bo@example.org,7B,It has air inside.,
`
	ingesttest.New(t).Write("answers/Ice (Responses) - Form Responses 1.csv", sheet).Run(0, 0).
		Expect(marked, "ann@example.org Ice / 1. Why does ice float?", "bo@example.org Ice / 1. Why does ice float?").
		Write("script/a.csv", "question_id,kind,text\nfloat,question,Why does ice float\nmade,question,What is ice made of?\n").
		Run(0, 0).Expect(marked, "ann@example.org float", "ann@example.org made", "bo@example.org float").
		Expect("select count(*) from script_items", "2")
}

func TestMicrosoftQuiz(t *testing.T) {
	const quiz = `ID,Start time,Completion time,Email,Name,Total points,Quiz feedback,Student ID,Points - Student ID,` +
		`Feedback - Student ID,2+2?,Points - 2+2?,Feedback - 2+2?
1,3/15/26 9:00:00,3/15/26 9:03:00,anonymous,,2,,S1,,,4,2,
2,3/15/26 9:00:10,3/15/26 9:03:00,anonymous,,1,,S2,,,5,1,
`
	p := ingesttest.New(t).Write("logs/Sums(1-2).csv", quiz).Run(0, 0).
		Expect(ingesttest.Attempts, "S1 Sums / 2+2? 1", "S2 Sums / 2+2? 0.5")
	p.Settings.Input.MaxScores = map[string]float64{"Sums / 2+2?": 4}
	p.Run(0, 0).Expect(ingesttest.Attempts, "S1 Sums / 2+2? 0.5", "S2 Sums / 2+2? 0.25")
}

func TestFormsThatCannotBeUsed(t *testing.T) {
	ingesttest.New(t).
		Write("logs/a.csv", "Timestamp,Email Address,Score,What is 2+2?\n3/14/2026 9:00:07,ann@example.org,1 / 1,4\n").
		Write("answers/b.csv", "Timestamp,Why does ice float?\n3/14/2026 9:00:07,It is less dense.\n").
		Run(2, 0).ExpectNote("no mark for any question").ExpectNote("b.csv, line 1: no column names the student")
}

func TestBrightspaceShufflesItsQuestions(t *testing.T) {
	const export = `Org Defined ID,Username,Attempt #,Attempt Start,Attempt End,` +
		`Q #,Q Type,Q Text,Answer,Answer Match,Score,Out Of
1,ann,1,2026-03-05 09:00,2026-03-05 09:10,1,MC,Ice is,cold,Checked,1,1
1,ann,1,2026-03-05 09:00,2026-03-05 09:10,1,MC,Ice is,hot,UnChecked,1,1
1,ann,1,2026-03-05 09:00,2026-03-05 09:10,2,WR,Why?,It is less dense.,,2,4
2,bo,1,2026-03-05 09:00,2026-03-05 09:10,1,WR,Why?,Air.,,1,4
2,bo,1,2026-03-05 09:00,2026-03-05 09:10,2,MC,Ice is,cold,UnChecked,0,1
2,bo,1,2026-03-05 09:00,2026-03-05 09:10,2,MC,Ice is,hot,Checked,0,1
3,cy,1,2026-03-05 09:00,,1,MC,Ice is,hot,UnChecked,0,1
`
	ingesttest.New(t).Write("logs/Ice - Attempt Details.csv", export).Run(0, 0).
		Expect(ingesttest.Attempts, "ann Ice / Ice is 1", "ann Ice / Why? 0.5", "bo Ice / Why? 0.25", "bo Ice / Ice is 0").
		Expect(marked, "ann Ice / Why? 2.0", "bo Ice / Why? 1.0")
}

func TestMoodleReportsAreDroppedInOnceUnderAnyName(t *testing.T) {
	const (
		start     = "Last name,First name,Email address,State,Started on,Completed,Time taken,Grade/4.00,"
		sitting   = "\nLee,Ann,ann@example.org,Finished,3 March 2026 9:00 AM,3 March 2026 9:02 AM,2 mins,3.00,"
		grades    = start + "Part 1/4.00,Q. i /1.00,Q. 1/b /3.00" + sitting + "3.00,1.00,2.00\n"
		responses = start + "Question i,Response i,Question 1/b,Response 1/b" + sitting + "2+2?,4,Why?,It is less dense.\n"
	)
	ingesttest.New(t).Write("logs/PHY-Ice-grades.csv", grades).Run(0, 0).Expect("from rating_rows").
		Write("logs/PHY-Ice-responses.csv", responses).Run(0, 0).
		Write("logs/PHY-Water-responses.csv", responses+"\n").Run(0, 0).
		Expect(ingesttest.Attempts, "ann@example.org PHY-Ice / Qi 1", "ann@example.org PHY-Ice / Q1/b 0.67").
		Expect(marked, "ann@example.org PHY-Ice / Q1/b 2.0").Expect(asked, "PHY-Ice / Q1/b question Why? 3.0")
}

func TestCanvasReportWithAndWithoutAttemptNumbers(t *testing.T) {
	const (
		all = "name,id,section,section_id,submitted,attempt,11: Why?,3.0,n correct,n incorrect,score\n" +
			"Ann,7,A,1,2026-03-04 10:00:05 UTC,2,It is less dense.,1.0,0,1,1.0\n"
		kept = "name,id,section,section_id,submitted,11: Why?,3.0,n correct,n incorrect,score\n" +
			"Ann,7,A,1,2026-03-04 10:00:05 UTC,It is less dense.,3.0,1,0,3.0\n"
	)
	ingesttest.New(t).Write("logs/a.csv", all).Run(0, 0).Write("logs/b.csv", kept).Run(0, 0).
		Expect(ingesttest.Attempts, "7 11 1").Expect(marked, "7 11 3.0")
}
