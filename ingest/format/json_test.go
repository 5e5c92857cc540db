package format_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"tracebook/ingest/ingesttest"
)

const (
	annRow = `{"student_id": "ann", "item_id": 1.10, "concepts": ["add", "carry"], "correct": true, "position": 1}`
	bobRow = `{"Correct": 0, "position": 1, "student": {"id": 12345678901234567890}, "item_id": "a}\"[", "note": null}`
)

func pretty(text string) string { return gjson.Get(text, "@pretty").Raw }

func TestJSONShapesGiveTheSameRows(t *testing.T) {
	list, p := "["+annRow+","+bobRow+"]", ingesttest.New(t)
	shapes := []string{
		list, pretty(list), annRow + "\n" + bobRow, annRow + bobRow, pretty(annRow) + pretty(bobRow),
		"\ufeff" + annRow + "\r\n\r\n# a note\r\n" + bobRow + "\r\n", annRow + "\r" + bobRow,
		`{"user": "admin", "date": "today", "tags": [{"a": 1}], "attempts": ` + list + `, "count": 2}`,
		pretty(`{"reply": {"week1": [` + annRow + `], "week2": [` + bobRow + `]}}`),
	}
	want := []string{"2 2 0 0 0"}
	for i, shape := range shapes {
		p.Write(fmt.Sprintf("logs/%d.json", i), shape)
		want = append(want, "2 0 2 0 0")
	}
	p.Run(0, 0).Expect(ingesttest.Attempts, `12345678901234567890 a}"[ 0`, "ann 1.10 add+carry 1").
		Expect(ingesttest.Counts, want[:len(shapes)]...)
}

func TestJSONServesOtherFolders(t *testing.T) {
	ingesttest.New(t).Write("items/i.ndjson", `{"item": 7, "skills": [{"id": "a"}, "b"]}`).
		Write("answers/a.jsonl", `{"answer_id": 1, "question_id": "Q", "text": "one\ntwo \u00e9"}`).
		Write("students/none.json", `{"data": []}`).Run(0, 0).
		Expect("select item_id, concept_id from item_concepts order by all", "7 a", "7 b").
		Expect("select text from answers", "one\ntwo é")
}

func TestBrokenJSONLosesOnlyItsRow(t *testing.T) {
	const faults = "select line from rejected_rows"
	for _, broken := range []string{
		`{"student_id": "x", "item_id": "cut`, `{"student_id": "x",`, `{"student_id":`, `{"a": [`, `{"a": NaN}`,
		`{'a': 1}`, `17`, "{\"a\": \"Zo\xc3", `d": {"a": 1}}`,
		`{"student_id": "x", "item_id": [1], "correct": 1, "position": 1}`,
		`{"student_id": "x", "item_id": 1, "correct": 1, "correct": 0, "position": 1}`,
	} {
		ingesttest.New(t).Write("logs/a.jsonl", annRow+"\n"+broken+"\n"+bobRow+"\n").Run(0, 1).Expect(faults, "2").
			Expect(ingesttest.Counts, "3 2 0 0 1")
	}
	ingesttest.New(t).Write("logs/a.json", "[\n  "+annRow+",\n  {\"a\": \"cut,\n  "+bobRow+"\n]").Run(0, 1).
		Expect(faults, "3").Expect(ingesttest.Counts, "3 2 0 0 1")
}

func TestARowWithNaNIsLostAloneHoweverTheListIsLaidOut(t *testing.T) {
	list := "[" + annRow + `,{"a": {"b": 0.5}, "c": "}"},` + bobRow + "]"
	hugging := strings.ReplaceAll(pretty(list), "},\n  {", "}, {")
	for _, text := range []string{list, pretty(list), hugging, pretty(`{"rows": ` + list + "}")} {
		ingesttest.New(t).Write("logs/a.json", strings.Replace(text, "0.5", "NaN", 1)).Run(0, 1).
			Expect(ingesttest.Counts, "3 2 0 0 1").ExpectNote("malformed: invalid character 'N'")
	}
}

func TestJSONIsRefusedWithItsCause(t *testing.T) {
	for cause, text := range map[string]string{
		"nested over 100":     strings.Repeat("[", 1<<20),
		"nested over 100 dee": strings.Repeat(`{"a":`, 1<<20),
		"longer than 8 MB":    `{"a": "` + strings.Repeat("x", 9<<20) + `"}`,
		"cut short":           "[" + annRow + ",",
		"not a JSON object":   "[1, 2]",
		"input.encoding":      `{"student_id": "Zo` + "\xeb" + `"}`,
	} {
		ingesttest.New(t).Write("logs/a.json", text).Run(1, 0).ExpectNote(cause)
	}
}
