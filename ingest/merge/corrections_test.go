package merge_test

import (
	"strings"
	"testing"

	"tracebook/ingest/ingesttest"
)

// deliver follows nights, which | parts. A night has files such as "a.csv:row/row", or "-a.csv" for one removed.
// A file that ends in ~ has no last line end, and one that begins with + has its own header.
func deliver(p *ingesttest.Project, folder, header, nights string) *ingesttest.Project {
	for i, night := range strings.Split(nights, "|") {
		if i > 0 {
			p.Load()
		}
		for file := range strings.SplitSeq(night, "&") {
			name, rows, _ := strings.Cut(file, ":")
			content, hasHeader := strings.CutPrefix(rows, "+")
			if !hasHeader {
				content = header + "/" + content
			}
			if gone, isGone := strings.CutPrefix(name, "-"); isGone {
				p.Remove(folder + "/" + gone)
			} else {
				p.Write(folder+"/"+name, strings.TrimSuffix(expand.Replace(content+"/"), "~\n"))
			}
		}
	}
	return p
}

var expand = strings.NewReplacer("/", "\n", "÷", "/", "@", "2026-03-02 10:00:0", "#", "2026-03-0")

func TestWhatALogNewlySays(t *testing.T) {
	const header = "item,skill,correct,time,student"
	for _, c := range []struct{ name, nights, want string }{
		{"a correction outlasts the growth of the first file", "a.csv:q,x,0,@1,s|b.csv:q,x,1,@1,s|a.csv:q,x,0,@1,s/r,x,0,@2,s",
			"s q x 1|s r x 0"},
		{"and its renaming", "a.csv:q,x,0,@1,s|b.csv:q,x,1,@1,s|-a.csv&c.csv:q,x,0,@1,s/r,x,0,@2,s", "s q x 1|s r x 0"},
		{"and its second download", "a.csv:q,x,0,@1,s|b.csv:q,x,1,@1,s|a (1).csv:r,x,0,@2,s/q,x,0,@1,s", "s q x 1|s r x 0"},
		{"and its continuation under a new name", "a.csv:q,x,0,@1,s|b.csv:q,x,1,@1,s|c.csv:q,x,0,@1,s/r,x,0,@2,s",
			"s q x 1|s r x 0"},
		{"and a correction of its concept", "a.csv:q,x,0,@1,s|b.csv:q,x,1,@1,s|a.csv:q,y,0,@1,s", "s q y 1"},
		{"an edit may be undone", "a.csv:q,x,0,@1,s|copy.csv:q,x,0,@1,s|a.csv:q,x,1,@1,s|a.csv:q,x,0,@1,s", "s q x 0"},
		{"a second download on one night", "a.csv:q,x,0,@1,s&a (1).csv:q,x,1,@1,s", "s q x 1"},
		{"with another concept", "a.csv:q,x,0,@1,s&a (1).csv:q,y,0,@1,s", "s q y 0"},
		{"with a dated re-mark", "a.csv:q,x,0,#1,s&a (1).csv:q,x,1,#1,s", "s q x 1"},
		{"with a colleague's half", "a.csv:q,x,1,#1,s/q,x,,#1,t&a (1).csv:q,x,,#1,s/q,x,0,#1,t", "s q x 1|t q x 0"},
		{"one of two concepts", "a.csv:q,x,1,@1,s/q,y,1,@1,s|a.csv:q,x,1,@1,s/q,z,1,@1,s", "s q x+z 1"},
		{"a concept that stands for the item", "a.csv:,x,1,@1,s|a.csv:,y,1,@1,s", "s y y 1"},
		{"a student", "a.csv:q,x,1,@1,s|a.csv:q,x,1,@1,t", "t q x 1"},
		{"a student in a gradebook", "a.csv:q,x,1,#1,s/q,x,1,#1,tt|a.csv:q,x,1,#1,s/q,x,1,#1,u", "s q x 1|u q x 1"},
		{"and sorted anew", "a.csv:q,x,1,#1,s/q,x,0,#1,z|a.csv:q,x,0,#1,b/q,x,1,#1,s", "b q x 0|s q x 1"},
		{"a student whom another file still has", "a.csv:q,x,1,@1,s&b.csv:q,x,1,@1,s/r,x,1,@2,v|a.csv:q,x,1,@1,t|" +
			"b.csv:q,x,1,@1,s/r,x,1,@2,v/r,x,0,@3,v", "t q x 1|v r x 1|v r x 0"},
		{"a student, and back", "a.csv:q,x,1,@1,s|a.csv:q,x,1,@1,t|a.csv:q,x,1,@1,s", "s q x 1"},
		{"an item at its position", "a.csv:+student,item,correct,position/s,q,1,1/s,r,1,2|" +
			"a.csv:+student,item,correct,position/s,q,1,1/s,R,1,2", "s q 1|s R 1"},
		{"another class is no correction", "a.csv:q,x,1,#1,s/q,x,0,#1,t|a.csv:q,x,1,#1,u/q,x,0,#1,v",
			"s q x 1|t q x 0|u q x 1|v q x 0"},
		{"nor is the next day's first second", "a.csv:q,x,1,@1,s/r,x,1,@2,s/p,x,1,@3,s|a.csv:p,x,1,@3,t",
			"s q x 1|s r x 1|s p x 1|t p x 1"},
		{"a row that leaves stays", "a.csv:q,x,1,@1,s/r,x,1,@2,s|a.csv:r,x,1,@2,s", "s q x 1|s r x 1"},
		{"a blanked mark", "a.csv:q,x,1,#1,s/q,x,1,#1,t|a.csv:q,x,,#1,s/q,x,1,#1,t", "t q x 1"},
		{"a blank in another file", "a.csv:q,x,1,#1,s|b.csv:q,x,,#1,s/q,x,1,#1,t", "s q x 1|t q x 1"},
		{"a blank filled again", "a.csv:q,x,1,#1,s/q,x,1,#1,t|a.csv:q,x,,#1,s/q,x,1,#1,t|a.csv:q,x,0,#1,s/q,x,1,#1,t",
			"s q x 0|t q x 1"},
		{"a dated mark, to full and from full", "a.csv:q,x,0,#1,s/q,x,1,#1,t|a.csv:q,x,1,#1,s/q,x,0,#1,t", "s q x 1|t q x 0"},
		{"and in a file of its own", "a.csv:q,x,3÷4,#1,s|b.csv:q,x,4 of 4,#1,s", "s q x 1"},
		{"even from no marks", "a.csv:q,x,0,#1,s/q,x,3÷4,#1,t|b.csv:q,x,1,#1,s", "s q x 1|t q x 0.75"},
		{"or to none, on one night", "a.csv:q,x,1,#1,s/q,x,3÷4,#1,t&b.csv:q,x,0,#1,s", "s q x 0|t q x 0.75"},
		{"a cut student", "a.csv:q,x,1,@1,12/r,x,0,@2,12~|a.csv:q,x,1,@1,12/r,x,0,@2,1234", "12 q x 1|1234 r x 0"},
		{"completed by the next day's export", "mon.csv:q,x,1,@1,s/r,x,0,@2,12~|tue.csv:q,x,1,@1,s/r,x,0,@2,1234",
			"1234 r x 0|s q x 1"},
		{"or on the same night", "mon.csv:q,x,1,@1,s/r,x,0,@2,12~&tue.csv:q,x,1,@1,s/r,x,0,@2,1234", "1234 r x 0|s q x 1"},
		{"a whole line with no end", "a.csv:q,x,1,#1,12~|a.csv:q,x,1,#1,12/q,x,1,#1,123", "12 q x 1|123 q x 1"},
		{"a cut second concept", "a.csv:+student,item,correct,time,skill/s,q,1,@1,sums/s,q,1,@1,ra~|" +
			"a.csv:+student,item,correct,time,skill/s,q,1,@1,sums/s,q,1,@1,ratios", "s q ratios+sums 1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			deliver(ingesttest.New(t), "logs", header, c.nights).Run(0, 0).
				Expect(ingesttest.Attempts, strings.Split(c.want, "|")...)
		})
	}
}

func TestAnotherFilesLeapOnOneDateMayBeANewTry(t *testing.T) {
	deliver(ingesttest.New(t), "logs", "student,item,correct,date", "morning.csv:s,q,0,#1|noon.csv:s,q,1,#1").
		Run(1, 0).ExpectNote("correct the mark in the file that had it").Expect(ingesttest.Attempts, "s q 0")
}

const (
	answerHeader = "answer_id,question_id,student_id,text"
	marks        = "select answer_id, rater_id, format('{:g}', score) from ratings order by all"
)

func withAnswers(t *testing.T) *ingesttest.Project {
	return deliver(ingesttest.New(t), "answers", answerHeader, "a.csv:1,q,ann,One./2,q,bo,Two.").
		Write("script/s.csv", "question_id,kind,text,max_score\nq,question,Why?,6\n")
}

func TestWhatARatingsFileNewlySays(t *testing.T) {
	const rated = "+answer_id,score,rater/"
	for _, c := range []struct{ name, nights, want string }{
		{"a re-mark stands", "a.csv:1,2|b.csv:1,5|a.csv:1,2/2,3", "1 5|2 3"},
		{"until the first file changes that mark", "a.csv:1,2|b.csv:1,5|a.csv:1,4", "1 4"},
		{"a second download", "a.csv:1,2&a (1).csv:1,5", "1 5"},
		{"with a blank", "a.csv:1,2/2,3&a (1).csv:1,5/2,", "1 5"},
		{"with a colleague's half", "a.csv:1,2/2,&a (1).csv:1,/2,3", "1 2|2 3"},
		{"a blank", "a.csv:1,2|a.csv:1,/2,2", "2 2"},
		{"a blank in another file", "a.csv:1,2|b.csv:1,/2,2", "1 2|2 2"},
		{"one rater's blank", "a.csv:" + rated + "1,2,x/1,3,y|a.csv:" + rated + "1,,x/1,3,y", "1 y 3"},
		{"a rater added", "a.csv:1,2|a.csv:" + rated + "1,5,x", "1 x 5"},
		{"a rater added in another file", "a.csv:1,2|b.csv:" + rated + "1,5,x", "1 x 5"},
		{"but not Canvas's zero", "a.csv:1,2|b.csv:" + rated + "1,0,Canvas: 0 or unmarked", "1 Canvas: 0 or unmarked 0|1 2"},
		{"a rater respelt", "a.csv:" + rated + "1,2,X/2,3,x|a.csv:" + rated + "1,4,x/2,3,x", "1 x 4|2 x 3"},
		{"a mark moved to another answer", "a.csv:" + rated + "1,2,x/1,3,y|a.csv:" + rated + "1,2,x/2,3,y", "1 x 2|2 y 3"},
		{"a row that leaves stays", "a.csv:1,2|a.csv:2,2", "1 2|2 2"},
		{"a rater added after a re-mark", "a.csv:1,2|b.csv:1,5|a.csv:" + rated + "1,2,x", "1 5"},
		{"a second rater in the first one's file", "a.csv:" + rated + "1,2,x|a.csv:" + rated + "1,5,y", "1 x 2|1 y 5"},
		{"fractions", "a.csv:1,2÷3/2,5 of 6", "1 4|2 5"},
		{"a mended id", "a.csv:I,2|a.csv:1,2", "1 2"},
		{"a mended score", "a.csv:1,50|a.csv:1,5", "1 5"},
		{"a slip that is removed", "a.csv:1,2/9,3|a.csv:1,2", "1 2"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			deliver(withAnswers(t), "ratings", "answer_id,score", c.nights).Run(0, 0).
				Expect(marks, strings.Split(c.want, "|")...)
		})
	}
}

func TestAMarkThatFitsNoAnswerWaits(t *testing.T) {
	p := deliver(withAnswers(t), "ratings", "answer_id,score,student_id,question_id", "a.csv:1,7,,/2,1,cy,/2,2,,r/3,4,,/1,3,ann,q").
		Run(0, 4).Expect(marks, "1 3").Expect(ingesttest.Counts+" offset 1", "5 1 0 0 4", "1 1 0 0 0").
		Expect("select line, left(reason, 58) from rejected_rows",
			"2 the score is 7, and the script gives the question a max_sc",
			"3 the answer with this answer_id is another student's; give ",
			"4 the answer with this answer_id is to another question; giv",
			"5 no answer has this answer_id; mend the id, or add the answ")
	p.Remove("ratings").Run(0, 4).ExpectNote("replaced or removed")
	deliver(p, "answers", answerHeader, "b.csv:3,q,cy,Three.").Run(0, 3).Expect(marks, "1 3", "3 4")
}

func TestAStudentColumnCountsWhereItHoldsIDs(t *testing.T) {
	deliver(withAnswers(t), "ratings", "answer_id,score,Student,Question", "a.csv:1,3,Ann Le,Why?/2,1,ann,q").
		Run(0, 1).ExpectNote("another student's").Expect(marks, "1 3")
}

func TestMarksOfAClassWhoseAnswersAreSetAsideWait(t *testing.T) {
	p := deliver(withAnswers(t), "ratings", "answer_id,score", "a.csv:1,6").Run(0, 0)
	deliver(p, "answers", answerHeader, "b.csv:1,q,cy,Mine.")
	deliver(p, "ratings", "answer_id,score", "b.csv:1,0").Run(1, 1).Expect(marks, "1 6")
	deliver(p, "answers", answerHeader, "b.csv:7,q,cy,Mine.")
	deliver(p, "ratings", "answer_id,score", "b.csv:7,0").Run(0, 0).Expect(marks, "1 6", "7 0")
}

func TestAMarkBelongsToTheTextThatWasMarked(t *testing.T) {
	p := deliver(withAnswers(t), "ratings", "answer_id,score", "a.csv:1,2/2,3").Run(0, 0)
	deliver(p, "answers", answerHeader, "a.csv:1,q,ann,Another./2,q,bob, two. ").Run(0, 0).Expect(marks, "2 3").
		Expect("from rewritten_answers", "1").Expect("select student_id from answers order by all", "ann", "bob")
	deliver(p, "ratings", "answer_id,score", "a.csv:1,2/2,4").Run(0, 0).Expect(marks, "2 4")
	deliver(p, "ratings", "answer_id,score", "b.csv:1,2").Run(0, 0).Expect(marks, "1 2", "2 4").Expect("from rewritten_answers")
}

func TestAnAnswerCutInsideItsQuotationMakesNoOthers(t *testing.T) {
	const cut = "a.csv:1,q,ann,One./2,q,bo,\"First./However, it is"
	p := deliver(ingesttest.New(t), "answers", answerHeader, cut+"~").Run(0, 1).ExpectNote("ends inside a quotation")
	deliver(p, "answers", answerHeader, cut+" so.\"").Run(0, 0).Expect("select answer_id from answers order by all", "1", "2")
}
