package format_test

import (
	"strings"
	"testing"

	"tracebook/ingest/ingesttest"
)

const scriptRows = "select to_json(script_items) from script_items order by script_item_number"

func TestYAMLGivesTheRowsOfCSV(t *testing.T) {
	const inYAML = `# A comment
questions:
- id: 007
  topic: no
  Difficulty: 1.10
  concept_id: on
  max_score: 2.5
  information: |
    Two lines,
    kept apart.
  question: >
    Why is
    that?
  ideal: "It is: so."
  aspects:
    - text: [One way, Another way]
      hints: &hints [Think, Think again, Think]
      prompt: 0x1F
      elaboration:
    - {id: 1e3, text: null, hint: *hints, elaboration: 'It''s so'}
    - !!str 12:30
  good: [z, true, a]
  bad: ~
  student_questions:
    - {question: What?, answer: This.}
    - answer: This.
      question: [Which?, Who?]
  summary: Done # at last
---
id: 1.10
question: .inf
hint: *hints
`
	const inCSV = `question_id,kind,aspect_id,text,topic,difficulty,concept_id,max_score
007,information,,"Two lines,
kept apart."
007,question,,Why is that?,no,1.10,on,2.5
007,ideal,,It is: so.
007,aspect,1,One way
007,aspect,1,Another way
007,hint,1,Think
007,hint,1,Think again
007,prompt,1,0x1F
007,aspect,1e3,null
007,hint,1e3,Think
007,hint,1e3,Think again
007,elaboration,1e3,It's so
007,aspect,3,12:30
007,good,,z
007,good,,true
007,good,,a
007,student_question,,What?
007,student_answer,,This.
007,student_question,,Which?
007,student_question,,Who?
007,student_answer,,This.
007,summary,,Done
1.10,question,,.inf
1.10,hint,,Think
1.10,hint,,Think again
`
	p := ingesttest.New(t).Write("script/s.csv", inCSV).Run(0, 0).Expect("select count(*) from script_items", "25")
	want := p.Rows(scriptRows)
	p.Remove("script/s.csv").Write("script/s.yaml", inYAML).Run(0, 0).Expect(scriptRows, want...)
	p.Remove("script/s.yaml").Write("script/s.YML", "\ufeff"+strings.ReplaceAll(inYAML, "\n", "\r\n")).Run(0, 0).
		Expect(scriptRows, want...)
	p.Remove("script/s.YML").Write("script/new.yaml", "# nothing yet\n").Run(0, 0).Expect(scriptRows)
}

func TestYAMLFaultsNameLineAndCause(t *testing.T) {
	const head = "- id: a\n  question: Why?\n"
	p := ingesttest.New(t)
	for _, c := range []struct{ content, note string }{
		{head + "  idael: x", `line 3: "idael" is no key of a script`},
		{head + "  answer: x", `line 3: "answer" is no key of a question; expected one of: id,`},
		{head + "  aspects:\n  - text: x\n    good: y", `line 5: "good" is no key of an aspect`},
		{head + "  aspects:\n  - hint: x", `line 4: an aspect has no "text"`},
		{head + "  aspects: [x, {id: 1, text: y}]", `line 3: the aspect on line 3 already has the id "1"`},
		{head + "  good:\n  - Note: this", `line 4: "Note" is no key of a script; check its spelling ` +
			`and that the spaces around it are plain ones, or put text with a colon in quotes`},
		{head + "  good: [[x]]", `line 3: expected text or a list of texts for "good"`},
		{head + "  topic: [x, y]", `line 3: expected one value for "topic"`},
		{head + "  max_score: lots", `line 3: "max_score" is "lots"`},
		{head + "  hint: x\n  hints: y", `line 4: "hint" comes twice`},
		{head + "  question: Again?", "line 3: this is not YAML"},
		{head + "  ideal: \"open", "line 3: this is not YAML"},
		{head + "  student_questions: What?", "line 3: expected a student's question"},
		{head + head, `line 3: the question on line 1 already has the id "a"`},
		{head + "  good: &a [*a]", `line 3: no anchor above is named "a"`},
		{"- question: Why?", `line 1: a question has no "id"`},
		{"Just prose.", "line 1: expected a question"},
		{strings.Repeat("[", 5000), "line 1: brackets are nested more than 20 deep"},
		{strings.Repeat("- ", 5000) + "x", "line 1: it is nested more than 100 columns deep"},
		{strings.Repeat("- x\n", 200_001), "more than 200000 punctuation marks"},
		{strings.Repeat("-\n", 10_000), "more than 5000 documents, tags and empty items"},
		{"{" + strings.Repeat("k,", 10_000) + "}", "more than 5000 documents, tags and empty items"},
		{head + "\ttopic: x", "line 3: "},
		{strings.Repeat("padding\n", 4<<20/7), "longer than 4 MB"},
		{head + "  good: &a [" + strings.Repeat("x,", 400) + "x]\n  aspects:\n" + strings.Repeat("  - text: *a\n", 400),
			"passes 100000 rows"},
	} {
		p.Write("script/s.yaml", c.content).Run(1, 0).ExpectNote("data/script/s.yaml").ExpectNote(c.note).Expect(scriptRows)
	}
}
