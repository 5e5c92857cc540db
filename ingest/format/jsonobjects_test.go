package format

import (
	"encoding/json"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/tidwall/gjson"

	"tracebook/internal/job/jobtest"
)

const sampleRow = `{"student_id": "ann", "item_id": 1.10, "concepts": ["add", "carry"], "correct": true, "position": 1}`

// eachNumbered takes the objects that have the key "n" for rows.
func eachNumbered(text io.Reader, visit VisitObject) error {
	fit := func(object gjson.Result) int { return 2 * len(object.Get("n").Raw) }
	return (&objects{options: &Options{}, fit: fit}).each(text, visit)
}

func TestJSONStreamsAWrapperLongerThanAnyValue(t *testing.T) {
	const rows = 12_000
	row, found := `{"n": 1, "pad": "`+strings.Repeat("x", 1000)+`"}`, 0
	text := iotest.HalfReader(strings.NewReader(`{"rows": [` + strings.Repeat(row+",", rows-1) + row + "]}"))
	err := eachNumbered(text, func(_ gjson.Result, _ int, fault error) error { found++; return fault })
	if err != nil || found != rows {
		t.Fatalf("%d rows of %d: %v", found, rows, err)
	}
}

func FuzzJSONObjects(f *testing.F) {
	for _, seed := range []string{
		sampleRow + "\n" + `{"student": {"id": 7}, "item_id": "a}\"[", "note": null}`,
		gjson.Get("["+sampleRow+"]", "@pretty").Raw, `{"data": [{"n": 1}], "x": {"y": [{"n": 2}]}}`, "INFO {\"a\":\n{}",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		previous, visits := 0, 0
		err := eachNumbered(strings.NewReader(text), func(row gjson.Result, line int, fault error) error {
			if line < previous || fault == nil && (!row.IsObject() || !json.Valid([]byte(row.Raw))) {
				t.Fatalf("line %d after %d: %q", line, previous, row.Raw)
			}
			if previous, visits = line, visits+1; visits > len(text) {
				t.Fatal("the reading does not end")
			}
			return nil
		})
		if err != nil && json.Valid([]byte(text)) && len(text) < maxJSONDepth && !strings.Contains(err.Error(), "UTF-8") {
			t.Fatalf("valid JSON is refused: %v", err)
		}
	})
}

func BenchmarkJSONObjects(b *testing.B) {
	text := strings.Repeat(sampleRow+"\n", 100_000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		visit := func(_ gjson.Result, _ int, fault error) error { return fault }
		jobtest.Must(b, eachNumbered(strings.NewReader(text), visit))
	}
}
