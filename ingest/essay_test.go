package ingest

import "testing"

const storedAnswers = "select answer_id, question_id, student_id, text from answers order by answer_id"

func TestEssays(t *testing.T) {
	p := newProject(t).
		write("answers/Q1/007.txt", "\ufeffOne path, \"one\" loop.\r\n\r\nA gap opens it.\r\n").
		write("answers/Q1/ann.lee.MD", "# Circuits\n\nOne *path*.\n\nA gap.\n").
		write("answers/Q1/blank.txt", "").
		write("answers/Q2/9A/bo.txt", "Same.").
		write("answers/Q2/table.txt", "Export\nanswer_id\tquestion_id\ttext\nx\tQ3\tTabled.\n").
		run(0, 0)
	p.write("answers/Q2/9A/cy.txt", "Same.").write("answers/Q1/blank.txt", "Late.").run(0, 0).expect(storedAnswers,
		"Q1/007 Q1 007 One path, \"one\" loop.\n\nA gap opens it.",
		"Q1/ann.lee Q1 ann.lee Circuits One path.\n\nA gap.",
		"Q1/blank Q1 blank Late.",
		"Q2/9A/bo Q2 bo Same.",
		"Q2/9A/cy Q2 cy Same.",
		"x Q3 Tabled.")
}

func TestEssayNeedsAQuestion(t *testing.T) {
	newProject(t).write("answers/ann.txt", "One path.").write("answers/Q1/table.txt", "answer_id,text\nx,Tabled.").
		run(2, 0).expectNote("folder named for its question").expectNote(`no column "question_id"`)
}

func TestEssaysOfOneNameAreSetAside(t *testing.T) {
	newProject(t).write("answers/Q1/ann.txt", "A draft.").write("answers/Q1/ann.md", "The essay.").
		run(2, 0).expectNote("one essay would replace the other").
		remove("answers/Q1/ann.txt").run(0, 0).expect("select text from answers", "The essay.")
}

func TestEssaysInAFolderForEachStudentAreSetAside(t *testing.T) {
	newProject(t).write("answers/Q1/bo/essay.txt", "One.").write("answers/Q1/cy/essay.txt", "Another.").
		run(2, 0).expect("select count(*) from answers", "0")
}
