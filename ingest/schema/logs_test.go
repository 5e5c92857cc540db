package schema_test

import (
	"fmt"
	"testing"

	"tracebook/ingest/ingesttest"
)

func TestNearlyFullMarksAreNotFull(t *testing.T) {
	ingesttest.New(t).Write("logs/a.csv", "student,item,correct\ns,a,0.99999999999\n").Run(0, 0).
		Expect("select credit < 1 from logged_attempts", "true")
}

func TestAScoreFarAboveItsMaximumIsRejected(t *testing.T) {
	ingesttest.New(t).Write("logs/a.csv", "student,item,score,max_score\ns,a,90,10\ns,b,9,10\n").Run(0, 1).
		ExpectNote(`line 2: "score" is "90"; expected at most twice the maximum of 10`).
		Expect(ingesttest.Attempts, "s b 0.9")
}

func TestAMendedRowOfABareLogTakesItsPlace(t *testing.T) {
	const log = "student_id,item_id,correct,answered_at,grade\ns,a,1,,K\ns,b,%s,,K\ns,c,1,,K\n"
	ingesttest.New(t).Write("logs/a.csv", fmt.Sprintf(log, "maybe")).Run(0, 1).
		Write("logs/a.csv", fmt.Sprintf(log, "0")).Run(0, 0).Expect(ingesttest.Attempts, "s a 1", "s b 0", "s c 1")
}

func TestARowWithoutItsTimeIsRejected(t *testing.T) {
	ingesttest.New(t).Write("logs/a.csv", "student_id,item_id,correct,answered_at\ns,a,1,\ns,b,1,2026-03-01\n").
		Run(0, 1).ExpectNote("line 2: the row has no time").Expect(ingesttest.Attempts, "s b 1")
}
