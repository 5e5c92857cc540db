package platform_test

import (
	"testing"

	"tracebook/ingest/ingesttest"
)

const (
	eediAnswerSample   = "QuestionId,UserId,AnswerId,IsCorrect,CorrectAnswer,AnswerValue\n5,1,20,0,1,2\n6,1,21,1,3,3\n"
	eediQuestionSample = "QuestionId,SubjectId\n5,\"[3, 32, 40, 41]\"\n6,\"[3, 32]\"\n"
	eediSubjectSample  = "\ufeffSubjectId,Name,ParentId,Level\n3,Maths,NULL,0\n32,Number,3,1\n40,Halves,32,2\n" +
		"41,Thirds,32,2\n"
	itemTags = "select * from item_concepts order by all"
)

func TestEediAnswersAreOrderedByTheirMetadata(t *testing.T) {
	ingesttest.New(t).Write("logs/answers.csv", eediAnswerSample).
		Write("logs/when.csv", "AnswerId,DateAnswered,Confidence\n20.0,2020-03-02 10:00:00.000,\n"+
			"21.0,2020-03-01 10:00:00.000,50\n").
		Run(0, 0).Expect(ingesttest.Attempts, "1 6 1", "1 5 0").Expect(ingesttest.Counts, "2 2 0 0 0", "2 0 0 2 0")
}

func TestEediAnswersCountOnce(t *testing.T) {
	ingesttest.New(t).Write("logs/a.csv", eediAnswerSample).
		Write("logs/b.csv", "QuestionId,UserId,AnswerId,IsCorrect\n6,1,21,1\n6,1,22,0\n").
		Run(0, 0).Expect(ingesttest.Attempts, "1 5 0", "1 6 1", "1 6 0")
}

func TestEediQuestionsTakeTheirNarrowestSubjects(t *testing.T) {
	p := ingesttest.New(t).Write("items/q.csv", eediQuestionSample).Run(0, 0).
		Expect(itemTags, "5 3", "5 32", "5 40", "5 41", "6 3", "6 32")
	p.Write("items/s.csv", eediSubjectSample).Run(0, 0).Expect(itemTags, "5 40 Halves", "5 41 Thirds", "6 32 Number")
}

func TestEediMetadataAmongLogsIsSentToItems(t *testing.T) {
	ingesttest.New(t).Write("logs/a.csv", eediAnswerSample).Write("logs/q.csv", eediQuestionSample).
		Write("logs/s.csv", eediSubjectSample).
		Run(2, 0).ExpectNote("move it to data/items").Expect(ingesttest.Attempts, "1 5 0", "1 6 1")
}
