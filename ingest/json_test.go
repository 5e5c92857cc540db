package ingest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/tidwall/gjson"
)

const (
	annRow = `{"student_id": "ann", "item_id": 1.10, "concepts": ["add", "carry"], "correct": true, "position": 1}`
	bobRow = `{"Correct": 0, "position": 1, "student": {"id": 12345678901234567890}, "item_id": "a}\"[", "note": null}`
)

func pretty(text string) string { return gjson.Get(text, "@pretty").Raw }

func TestJSONShapesGiveTheSameRows(t *testing.T) {
	list, p := "["+annRow+","+bobRow+"]", newProject(t)
	shapes := []string{
		list, pretty(list), annRow + "\n" + bobRow, annRow + bobRow, pretty(annRow) + pretty(bobRow),
		"\ufeff" + annRow + "\r\n\r\n# a note\r\n" + bobRow + "\r\n", annRow + "\r" + bobRow,
		`{"user": "admin", "date": "today", "tags": [{"a": 1}], "attempts": ` + list + `, "count": 2}`,
		pretty(`{"reply": {"week1": [` + annRow + `], "week2": [` + bobRow + `]}}`),
	}
	want := []string{"2 2 0 0 0"}
	for i, shape := range shapes {
		p.write(fmt.Sprintf("logs/%d.json", i), shape)
		want = append(want, "2 0 2 0 0")
	}
	p.run(0, 0).expect(attempts, `12345678901234567890 a}"[ 0`, "ann 1.10 add+carry 1").expect(counts, want[:len(shapes)]...)
}

func TestJSONServesOtherFolders(t *testing.T) {
	newProject(t).write("items/i.ndjson", `{"item": 7, "skills": [{"id": "a"}, "b"]}`).
		write("answers/a.jsonl", `{"answer_id": 1, "question_id": "Q", "text": "one\ntwo \u00e9"}`).
		write("students/none.json", `{"data": []}`).run(0, 0).
		expect("select item_id, concept_id from item_concepts order by all", "7 a", "7 b").
		expect("select text from answers", "one\ntwo é")
}

func TestBrokenJSONLosesOnlyItsRow(t *testing.T) {
	const faults = "select line from rejected_rows"
	for _, broken := range []string{
		`{"student_id": "x", "item_id": "cut`, `{"student_id": "x",`, `{"student_id":`, `{"a": [`, `{"a": NaN}`, `{'a': 1}`, `17`, "{\"a\": \"Zo\xc3", `d": {"a": 1}}`,
		`{"student_id": "x", "item_id": [1], "correct": 1, "position": 1}`,
		`{"student_id": "x", "item_id": 1, "correct": 1, "correct": 0, "position": 1}`,
	} {
		newProject(t).write("logs/a.jsonl", annRow+"\n"+broken+"\n"+bobRow+"\n").run(0, 1).expect(faults, "2").expect(counts, "3 2 0 0 1")
	}
	newProject(t).write("logs/a.json", "[\n  "+annRow+",\n  {\"a\": \"cut,\n  "+bobRow+"\n]").run(0, 1).expect(faults, "3").expect(counts, "3 2 0 0 1")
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
		newProject(t).write("logs/a.json", text).run(1, 0).expectNote(cause)
	}
}

func numberedObjects(r io.Reader) *objects {
	return &objects{reader: r, line: 1, fit: func(o gjson.Result) int { return 2 * len(o.Get("n").Raw) }}
}

func TestJSONStreamsAWrapperLongerThanAnyValue(t *testing.T) {
	const rows = 12_000
	row := `{"n": 1, "pad": "` + strings.Repeat("x", 1000) + `"}`
	o, found := numberedObjects(iotest.HalfReader(strings.NewReader(`{"rows": [`+strings.Repeat(row+",", rows-1)+row+"]}"))), 0
	if ofFile, ofRow := o.each(func(gjson.Result) { found++ }); ofFile != nil || ofRow != nil || found != rows {
		t.Fatalf("%d rows of %d: %v, %v", found, rows, ofFile, ofRow)
	}
}

func FuzzJSONObjects(f *testing.F) {
	for _, seed := range []string{annRow + "\n" + bobRow, pretty("[" + annRow + "]"), `{"data": [{"n": 1}], "x": {"y": [{"n": 2}]}}`, "INFO {\"a\":\n{}"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		o, previous := numberedObjects(strings.NewReader(text)), 0
		for range len(text) + 1 {
			row, line, err := o.next()
			if line < previous || err == nil && (!row.IsObject() || !json.Valid([]byte(row.Raw))) {
				t.Fatalf("line %d after %d: %q", line, previous, row.Raw)
			}
			if previous = line; err != nil && !isOfRow(err) {
				if !errors.Is(err, io.EOF) && json.Valid([]byte(text)) && len(text) < maxJSONDepth && !strings.Contains(err.Error(), "UTF-8") {
					t.Fatalf("valid JSON is refused: %v", err)
				}
				return
			}
		}
		t.Fatal("the reading does not end")
	})
}

func BenchmarkJSONObjects(b *testing.B) {
	text := strings.Repeat(annRow+"\n", 100_000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if ofFile, ofRow := numberedObjects(strings.NewReader(text)).each(func(gjson.Result) {}); ofFile != nil || ofRow != nil {
			b.Fatal(ofFile, ofRow)
		}
	}
}
