package ingest

import "testing"

const (
	eediAnswerSample   = "QuestionId,UserId,AnswerId,IsCorrect,CorrectAnswer,AnswerValue\n5,1,20,0,1,2\n6,1,21,1,3,3\n"
	eediQuestionSample = "QuestionId,SubjectId\n5,\"[3, 32, 40, 41]\"\n6,\"[3, 32]\"\n"
	eediSubjectSample  = "\ufeffSubjectId,Name,ParentId,Level\n3,Maths,NULL,0\n32,Number,3,1\n40,Halves,32,2\n41,Thirds,32,2\n"
	itemTags           = "select * from item_concepts order by all"
)

func TestEediAnswersAreOrderedByTheirMetadata(t *testing.T) {
	newProject(t).write("logs/answers.csv", eediAnswerSample).
		write("logs/when.csv", "AnswerId,DateAnswered,Confidence\n20.0,2020-03-02 10:00:00.000,\n21.0,2020-03-01 10:00:00.000,50\n").
		run(0, 0).expect(attempts, "1 6 1", "1 5 0").expect(counts, "2 2 0 0 0", "2 0 0 2 0")
}

func TestEediAnswersCountOnce(t *testing.T) {
	newProject(t).write("logs/a.csv", eediAnswerSample).write("logs/b.csv", "QuestionId,UserId,AnswerId,IsCorrect\n6,1,21,1\n6,1,22,0\n").
		run(0, 0).expect(attempts, "1 5 0", "1 6 1", "1 6 0")
}

func TestEediQuestionsTakeTheirNarrowestSubjects(t *testing.T) {
	p := newProject(t).write("items/q.csv", eediQuestionSample).run(0, 0).expect(itemTags, "5 3", "5 32", "5 40", "5 41", "6 3", "6 32")
	p.write("items/s.csv", eediSubjectSample).run(0, 0).expect(itemTags, "5 40 Halves", "5 41 Thirds", "6 32 Number")
}

func TestEediMetadataAmongLogsIsSentToItems(t *testing.T) {
	newProject(t).write("logs/a.csv", eediAnswerSample).write("logs/q.csv", eediQuestionSample).write("logs/s.csv", eediSubjectSample).
		run(2, 0).expectNote("move it to data/items").expect(attempts, "1 5 0", "1 6 1")
}
