package platform_test

import (
	"strings"
	"testing"

	"tracebook/ingest/ingesttest"
)

func TestEveryReaderGivesItsCredit(t *testing.T) {
	const edX = `{"username": "s", "event_type": "problem_check", "event_source": "server", ` +
		`"time": "2026-03-05T09:01:00+00:00", "event": `
	for name, c := range map[string]struct{ file, want string }{
		"extra credit and penalties": {"student,item,score,max_score\ns,a,11,10\ns,b,20,10\ns,c,-1,4\n", "1 1 0"},
		"shares and words": {"student,item,correct\ns,a,25%\ns,b,110%\ns,c,Partially correct\n" +
			"s,d,0.99999999999\n", "0.25 1 0.5 1"},
		"an outcome beside a score": {"student,item,correct,score,max_score\ns,a,1,7,10\ns,b,0,10,10\ns,c,1,,\n",
			"0.7 0 1"},
		"Open edX": {edX + `{"problem_id": "a", "success": "correct", "grade": 1, "max_grade": 4}}` + "\n" +
			edX + `{"problem_id": "b", "success": "correct", "grade": 0, "max_grade": 0}}`, "0.25 1"},
		"xAPI": {statement("1", annAgent, "answered", "a",
			`"result": {"success": true, "score": {"raw": 8, "max": 10}}`) + "\n" +
			statement("2", annAgent, "answered", "b", `"result": {"score": {"raw": 2, "min": 1, "max": 5}}`), "0.8 0.25"},
		"Moodle": {"Last name,First name,Email address,State,Started on,Completed,Time taken,Grade/8.00,Q. 1 /4.00,Q. " +
			"2 /1.00,Q. 3 /3.00\n" +
			"Ito,Ed,e@example.org,Finished,3 March 2026 9:00 AM,3 March 2026 9:04 AM,4 mins,1.00,1.00,-,Requires grading\n" +
			"Ng,Al,a@example.org,In progress,3 March 2026 9:00 AM,-,-,-,-,-,-\n", "0.25 0"},
		"Canvas New Quizzes": {"Name,ID,Submitted,Attempt,ItemID,ItemType,Match them,EarnedPoints,Status,PointsPossible\n" +
			"A,1,2026-03-05 09:00:00 UTC,1,7,matching,x,4,Graded,4\n" +
			"B,2,2026-03-05 09:00:00 UTC,1,7,matching,y,3,Graded,4\n", "1 0.75"},
	} {
		t.Run(name, func(t *testing.T) {
			ingesttest.New(t).Write("logs/a.txt", c.file).Run(0, 0).
				Expect("select format('{:g}', round(credit, 2)) from logged_attempts order by attempt_id",
					strings.Fields(c.want)...)
		})
	}
}
