package format_test

import (
	"testing"

	"tracebook/ingest/ingesttest"
)

const storedAnswers = "select answer_id, question_id, student_id, text from answers order by answer_id"

func TestEssays(t *testing.T) {
	p := ingesttest.New(t).
		Write("answers/Q1/007.txt", "\ufeffOne path, \"one\" loop.\r\n\r\nA gap opens it.\r\n").
		Write("answers/Q1/ann.lee.MD", "# Circuits\n\nOne *path*.\n\nA gap.\n").
		Write("answers/Q1/blank.txt", "").
		Write("answers/Q2/9A/bo.txt", "Same.").
		Write("answers/Q2/table.txt", "Export\nanswer_id\tquestion_id\ttext\nx\tQ3\tTabled.\n").
		Run(0, 0)
	p.Write("answers/Q2/9A/cy.txt", "Same.").Write("answers/Q1/blank.txt", "Late.").Run(0, 0).Expect(storedAnswers,
		"Q1/007 Q1 007 One path, \"one\" loop.\n\nA gap opens it.",
		"Q1/ann.lee Q1 ann.lee Circuits One path.\n\nA gap.",
		"Q1/blank Q1 blank Late.",
		"Q2/9A/bo Q2 bo Same.",
		"Q2/9A/cy Q2 cy Same.",
		"x Q3 Tabled.")
}

func TestEssayNeedsAQuestion(t *testing.T) {
	ingesttest.New(t).Write("answers/ann.txt", "One path.").Write("answers/Q1/table.txt", "answer_id,text\nx,Tabled.").
		Run(2, 0).ExpectNote("folder named for its question").ExpectNote(`no column "question_id"`)
}

func TestEssaysOfOneNameAreSetAside(t *testing.T) {
	ingesttest.New(t).Write("answers/Q1/ann.txt", "A draft.").Write("answers/Q1/ann.md", "The essay.").
		Run(2, 0).ExpectNote("one essay would replace the other").
		Remove("answers/Q1/ann.txt").Run(0, 0).Expect("select text from answers", "The essay.")
}

func TestEssaysInAFolderForEachStudentAreSetAside(t *testing.T) {
	ingesttest.New(t).Write("answers/Q1/bo/essay.txt", "One.").Write("answers/Q1/cy/essay.txt", "Another.").
		Run(2, 0).Expect("select count(*) from answers", "0")
}
